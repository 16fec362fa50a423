// The functions of gfc/monsters.h that load bytecode.

#include <algorithm>

#include <gfc/detail/default_externs.h>
#include <gfc/detail/loaded_code.h>
#include <gfc/detail/migration.h>

namespace gfc::runtime::bytecode {
namespace {

/// It lives until the game and every world have let go of it.
class SharedProgram : public sbl_program {
 public:
  SharedProgram(File file, Host host)
      : sbl_program(), code_(std::move(file), std::move(host), entry_pool_for_games()), types_(code_.types().size()) {
    std::ranges::transform(code_.types(), types_.begin(), [](const sbl_type& type) { return &type; });
    static_cast<sbl_program&>(*this) = {SBL_PROGRAM_VERSION,
                                        code_.file().tick_rate,
                                        types_.data(),
                                        code_.events().data(),
                                        static_cast<std::uint32_t>(types_.size()),
                                        static_cast<std::uint32_t>(code_.events().size()),
                                        count_holder,
                                        code_.log(),
                                        code_.file().sources.data(),
                                        static_cast<std::uint32_t>(code_.file().sources.size())};
  }

  static void count_holder(const sbl_program* program, bool is_retained) {
    const auto* shared = static_cast<const SharedProgram*>(program);
    if (is_retained) {
      ++shared->holders_;
    } else if (--shared->holders_ == 0) {
      delete shared;
    }
  }

 private:
  LoadedCode code_;
  std::vector<const sbl_type*> types_;
  mutable std::atomic<std::size_t> holders_{1};
};

/// The table's function of that name, or else `usual`.
template <typename Function>
Function* function_in(const sbl_externs& table, std::string_view name, Function* usual) {
  for (const sbl_extern& entry : std::span(table.entries, table.count)) {
    if (entry.name == name && entry.function != nullptr) return reinterpret_cast<Function*>(entry.function);
  }
  return usual;
}

sbl_program* load_program(Bytes bytes, const sbl_externs& table, std::string& why) {
  if (table.version > SBL_PROGRAM_VERSION) {
    why = "the table of externs is too new for this runtime";
    return nullptr;
  }
  std::optional<File> file = read_file(bytes, why);
  if (!file) return nullptr;
  if (!file->dictionary.empty() ||
      std::ranges::any_of(file->kinds, [](const Kind& kind) { return kind.schema.empty(); })) {
    why = "this is the bytecode of Visual Sentence scripts, which load_dictionary takes";
    return nullptr;
  }
  Host host{.print = function_in(table, "sbl_print", sbl_print),
            .send = function_in(table, "sbl_send", sbl_send),
            .spawn = function_in(table, "sbl_spawn_monster", sbl_spawn_monster),
            .find = function_in(table, "sbl_find_monster", sbl_find_monster)};
  why = link(*file, table, host);
  return why.empty() ? new SharedProgram(std::move(*file), std::move(host)) : nullptr;
}

}  // namespace
}  // namespace gfc::runtime::bytecode

sbl_program* sbl_program_load(const void* bytes, size_t size, const sbl_externs* externs, char* why, size_t why_size) {
  std::string reason;
  sbl_program* program = gfc::runtime::bytecode::load_program({static_cast<const std::byte*>(bytes), size},
                                                              externs != nullptr ? *externs : sbl_externs{}, reason);
  gfc::runtime::sbl::Summary::refusal(std::move(reason)).answer(why, why_size);
  return program;
}

void sbl_program_free(sbl_program* program) {
  if (program != nullptr && program->retain == gfc::runtime::bytecode::SharedProgram::count_holder)
    program->retain(program, false);
}
