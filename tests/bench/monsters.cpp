// How fast monsters run, against C. The programs and their peers are in monsters/.

#include "monsters.h"

#include <cstdio>

#include "crowds.h"
#include "monster_code.h"
#include "support/format.h"

namespace gfc::bench {
namespace {

void bench_crowd(const BuiltProgram& built, CrowdSize size, const Choice& choice) {
  const JitCode jit(built);
  const Bytecode bytecode = load_bytecode(built);
  const auto against_c = [&](std::string_view work, const std::unique_ptr<Crowd>& ours) {
    if (choice.has_row(work)) race(work, *ours, *crowd_by_hand(built, size.monsters), size);
  };
  std::puts(formatted("one tick of one {} of {} B, among {} for {} ticks, against C with {} B", built.name,
                      built.plain_type->size, size.monsters, size.ticks, built.by_hand->size)
                .c_str());
  against_c("world, object", crowd_in_world(*built.program, size.monsters));
  against_c("world, JIT", crowd_in_world(jit.program(), size.monsters));
  against_c("world, bytecode", crowd_in_world(*bytecode, size.monsters));
  against_c("array, object", crowd_in_array(*built.plain_type, size.monsters));
  against_c("array, bytecode", crowd_in_array(*bytecode->types[0], size.monsters));
  if (constexpr std::string_view work = "array, JIT, against the object"; choice.has_row(work)) {
    race(work, *crowd_in_array(*jit.program().types[0], size.monsters),
         *crowd_in_array(*built.plain_type, size.monsters), size);
  }
}

}  // namespace

std::vector<BuiltProgram> Choice::programs() const {
  std::vector<BuiltProgram> chosen;
  for (const BuiltProgram& built : crowd_programs) {
    if (monster.empty() || monster == built.name) chosen.push_back(built);
  }
  if (chosen.empty()) throw std::runtime_error(formatted("the benchmark has no monster `{}`", monster));
  return chosen;
}

void bench_monsters(std::uint32_t monsters, std::uint32_t ticks, const Choice& choice) {
  for (const BuiltProgram& built : choice.programs()) bench_crowd(built, {monsters, ticks}, choice);
}

void bench_large_world(std::uint32_t monsters, const Choice& choice) {
  // They all wake in their first tick, and then spread out.
  constexpr std::uint32_t ticks_to_settle = 200, ticks = 250;
  const auto against_c = [&](std::string_view work, const sbl_program& program) {
    if (!choice.has_row(work)) return;
    const std::unique_ptr<Crowd> ours = crowd_in_world(program, monsters);
    const std::unique_ptr<Crowd> peer = crowd_by_hand(large_world_program, monsters);
    ours->run(ticks_to_settle);
    peer->run(ticks_to_settle);
    race(work, *ours, *peer, {monsters, ticks});
  };
  std::puts(formatted("one tick of one dozer, in a world of {} where 1 in 100 wakes, against C", monsters).c_str());
  against_c("world, object", *large_world_program.program);
  against_c("world, JIT", JitCode(large_world_program).program());
  against_c("world, bytecode", *load_bytecode(large_world_program));
}

}  // namespace gfc::bench
