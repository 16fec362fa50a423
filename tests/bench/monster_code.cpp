#include "monster_code.h"

#include <array>
#include <span>

#include "backends/llvm/native.h"
#include "engine/engines.h"
#include "ir/abi/c_names.h"
#include "ir/behaviour.h"
#include "ir/lower/flatten.h"
#include "monsters.h"
#include "support/format.h"
#include "support/process.h"
#include "support/scratch.h"

namespace gfc::bench {
namespace {

void add_externs(ir::Externs& externs, const BuiltProgram& built) {
  const sbl_externs& table = *built.externs();
  for (const sbl_extern& entry : std::span(table.entries, table.count)) {
    if (entry.function != nullptr) externs[entry.name] = engine::address_of(entry.function);
  }
}

}  // namespace

Path programs_folder() { return test::source_root() / "tests/bench/monsters"; }

ir::Externs externs_of_game() {
  ir::Externs externs;
  for (const BuiltProgram& built : crowd_programs) add_externs(externs, built);
  return externs;
}

JitCode::JitCode(const BuiltProgram& built)
    : unit_(project_.analyse(programs_folder() / formatted("{}.sbl", built.name))), program_(*built.program) {
  if (unit_.analysis == nullptr) throw std::runtime_error(formatted("{}.sbl has errors", built.name));
  ir::Module whole = dynamic_cast<const ir::Behaviour&>(*unit_.analysis).program().value();
  whole.is_for_worlds = true;
  ir::Externs externs;
  add_externs(externs, built);
  for (const std::string_view name : ir::runtime_externs)
    externs.try_emplace(ir::extern_name(whole, name), externs[formatted("sbl_{}", name)]);
  flat_ = ir::flatten(whole);
  code_ = codegen::jit_compile(flat_, externs);
  for (const ir::Monster& monster : flat_.monsters) types_.push_back(&code_->type_of(monster));
  program_.types = types_.data();
  program_.events = types_.front()->events;
}

Bytecode load_bytecode(const BuiltProgram& built) {
  const std::string bytes = test::read_file(Path(GFC_BENCH_BYTECODE) / formatted("{}.sbc", built.name));
  std::array<char, 512> why{};
  Bytecode code(sbl_program_load(bytes.data(), bytes.size(), built.externs(), why.data(), why.size()),
                sbl_program_free);
  if (code == nullptr) throw std::runtime_error(why.data());
  return code;
}

}  // namespace gfc::bench
