#include "support/bytecode.h"

#include <gfc/detail/descriptors.h>
#include <gfc/detail/interface.h>
#include <gfc/sbl_values.h>

#include "backends/bytecode/bytecode.h"
#include "ir/lower/flatten.h"
#include "support/analysed.h"
#include "support/text.h"

namespace gfc::test {

bytecode::File bytecode_of(const std::string& source) {
  const Analysed analysed("mod.sbl", source);
  return ir::read_back(
      ir::encode_bytecode(ir::compile_to_bytecode(ir::flatten(analysed.behaviour().program().value()))));
}

struct TrustingGame::Callee {
  TrustingGame* game;
  const bytecode::Extern* declared;
};

struct TrustingGame::Declared {
  explicit Declared(bytecode::File its_file) : file(std::move(its_file)) {}

  bytecode::File file;
  bytecode::Descriptors descriptors{file};
  std::vector<bytecode::Crossing> crossings = interface_of(file);
  std::deque<Callee> callees;
  std::vector<sbl_extern> entries;
};

TrustingGame::TrustingGame(bytecode::File file) : declared_(std::make_unique<Declared>(std::move(file))) {
  for (const bytecode::Crossing& crossing : declared_->crossings) {
    sbl_extern& entry = declared_->entries.emplace_back(sbl_extern{crossing.name.c_str(), crossing.signature.c_str()});
    if (crossing.kind != bytecode::Crossing::Kind::function) continue;
    entry.call = call;
    entry.context = &declared_->callees.emplace_back(Callee{this, &declared_->file.externs[crossing.index]});
  }
  table_ = {SBL_PROGRAM_VERSION, static_cast<std::uint32_t>(declared_->entries.size()), declared_->entries.data()};
}

TrustingGame::~TrustingGame() = default;

void TrustingGame::call(void* context, void* /*host*/, sbl_monster* /*self*/, const sbl_argument* arguments,
                        sbl_argument* result) {
  using enum bytecode::Passing::Way;
  const auto [game, callee] = *static_cast<Callee*>(context);
  const std::vector<bytecode::Passing> passings = passings_of(game->declared_->file, *callee);
  std::vector<std::string> shown;
  result->integer = 1;
  for (std::size_t i = 0; i < passings.size() && passings[i].way < word_result; ++i) {
    const auto [way, size, type] = passings[i];
    if (way == record) {
      auto& call = *static_cast<sbl_call*>(arguments[i].pointer);
      call.user = UINT32_MAX;
      result->integer = call.elapsed == 0 ? SBL_RUNNING : SBL_DONE;
    } else if (way == output) {
      std::memset(arguments[i].pointer, 1, size);
    } else if (way == text) {
      shown.emplace_back(arguments[i].text);
    } else {
      const sbl_value value{&game->declared_->descriptors.types[type],
                            way >= pointer ? arguments[i].pointer : &arguments[i]};
      if (game->declared_->file.types[type].has_range && !runtime::sbl::is_in_range(value))
        throw std::logic_error("an extern was given a value that is out of range");
      shown.push_back(runtime::sbl::to_text(value));
    }
  }
  game->calls.push_back(formatted("{}({})", callee->name, joined(shown, ", ")));
}

Mod::Mod(std::string_view bytes, const sbl_externs* table) : program(nullptr, sbl_program_free) {
  std::array<char, 1000> buffer{'?'};
  // A copy that ends with this function, so that a sanitiser sees any pointer that is kept to it.
  const std::vector<char> copy(bytes.begin(), bytes.end());
  program.reset(sbl_program_load(copy.data(), copy.size(), table, buffer.data(), buffer.size()));
  why = buffer.data();
}

}  // namespace gfc::test
