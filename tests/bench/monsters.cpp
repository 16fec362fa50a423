// How fast monsters run. The programs and their peers are in monsters/.

#include "monsters.h"

#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <span>
#include <sstream>

#include <gfc/sbl_values.h>

#include "engine/engines.h"
#include "ir/behaviour.h"
#include "measure.h"
#include "monsters/game.h"
#include "project/project.h"
#include "support/format.h"
#include "support/process.h"

// NOLINTNEXTLINE(readability-identifier-naming): gfc names them after the monsters.
extern "C" const sbl_type Sleeper_type, Watcher_type, Duellist_type, Sentry_type, Drifter_type;
extern "C" const ByHand sleeper_by_hand, watcher_by_hand, duellist_by_hand, sentry_by_hand, drifter_by_hand;

namespace gfc::bench {
namespace {

struct Program {
  std::string name;
  const sbl_type& object;
  const ByHand& by_hand;
};

struct CrowdSize {
  std::uint32_t monsters, ticks;

  double nanoseconds_each(double seconds) const { return 1e9 * seconds / monsters / ticks; }
};

Path programs_folder() { return test::source_root() / "tests/bench/monsters"; }

/// The game's checksum, and then each word of each monster's variables.
using Result = std::vector<std::uint32_t>;

std::uint32_t checksum(const Result& result) {
  std::uint32_t sum = 0;
  for (const std::uint32_t word : result) sum = (sum ^ word) * 0x01000193;
  return sum;
}

/// For each word of a monster's variables, whether it is a float.
std::vector<bool> floats_in(const sbl_type& type) {
  std::vector<bool> is_float;
  for (const sbl_variable& variable : std::span(type.variables, type.variable_count))
    is_float.insert(is_float.end(), variable.type->size / 4, variable.type->kind == SBL_VEC);
  return is_float;
}

struct Crowd {
  Crowd(std::uint32_t count, std::size_t monster_size, std::size_t variables_offset)
      : words(count * monster_size / 4), stride(monster_size / 4), first_variable(variables_offset / 4) {}

  void* operator[](std::uint32_t id) { return &words[id * stride]; }

  Result result(std::size_t variable_words) const {
    Result all{game.checksum};
    for (std::size_t start = first_variable; start < words.size(); start += stride)
      all.insert(all.end(), &words[start], &words[start] + variable_words);
    return all;
  }

  std::vector<std::uint32_t> words;
  std::size_t stride, first_variable;
  Game game{};
};

struct Run {
  double seconds = 0;
  Result result;
};

/// Prints the ratio, and throws unless the two end alike.
Run race_against_c(std::string_view engine, const sbl_type& type, const ByHand& by_hand, CrowdSize size) {
  constexpr std::uint32_t rounds = 25;
  Crowd ours(size.monsters, type.size, type.variables[0].offset), theirs(size.monsters, by_hand.size, 0);
  for (std::uint32_t id = 0; id < size.monsters; ++id) {
    type.init(ours[id], id, 0);
    by_hand.init(theirs[id], id);
  }
  Run run;
  const auto tick = [&](Crowd& crowd, const auto& tick_all) {
    for (std::uint32_t i = 0; i < size.ticks / rounds; ++i) tick_all(crowd[0], size.monsters, &crowd.game);
  };
  compare(
      formatted("{}, against C", engine), rounds,
      [&] { run.seconds += seconds_for([&] { tick(ours, type.tick_all); }); }, [&] { tick(theirs, by_hand.tick_all); },
      size.nanoseconds_each(rounds), "ns");
  run.result = ours.result(floats_in(type).size());
  const std::uint32_t our_sum = checksum(run.result), their_sum = checksum(theirs.result(floats_in(type).size()));
  if (our_sum != their_sum) throw std::runtime_error(formatted("checksums {:08x} and {:08x}", our_sum, their_sum));
  return run;
}

/// Lua's numbers are doubles, so its floats are only near. All else must be equal.
bool is_alike(double lua, std::uint32_t word, bool is_float) {
  return is_float ? std::abs(lua - std::bit_cast<float>(word)) < 1e-3 : lua == static_cast<std::int32_t>(word);
}

/// Prints the ratio, and gives the bytes that a monster takes in Lua.
double race_against_lua(std::string_view work, const Run& ours, const Program& program, const char* mode,
                        CrowdSize size) {
  const test::Finished lua = test::run_process(
      {"luajit", mode, "run.lua", program.name, std::to_string(size.monsters), std::to_string(size.ticks)},
      programs_folder());
  std::istringstream printed(lua.out);
  double seconds = 0, bytes = 0, value = 0;
  printed >> seconds >> bytes;
  const std::vector<bool> is_float = floats_in(program.object);
  for (std::size_t i = 0; i < ours.result.size(); ++i) {
    if (!(printed >> value) || !is_alike(value, ours.result[i], i != 0 && is_float[(i - 1) % is_float.size()]))
      throw std::runtime_error(formatted("{}.lua differs at value {}. {}", program.name, i, lua.err));
  }
  print_ratio(work, size.nanoseconds_each(ours.seconds), size.nanoseconds_each(seconds), "ns");
  return bytes;
}

bool has_luajit() {
  if (test::Scratch().shell("command -v luajit").status == 0) return true;
  if (std::getenv("GFC_REQUIRE_TOOLS") != nullptr) throw std::runtime_error("luajit is not on PATH");
  std::puts("  luajit is not on PATH");
  return false;
}

void bench_program(const Program& program, CrowdSize size) {
  Project project;
  const AnalysedUnit unit = project.analyse(programs_folder() / (program.name + ".sbl"));
  if (unit.analysis == nullptr) throw std::runtime_error(program.name + ".sbl has errors");
  const ir::Module& flat = dynamic_cast<const ir::Behaviour&>(*unit.analysis).flat();
  const ir::Externs externs = externs_of_game();
  const auto race = [&](std::string_view name, engine::Engine engine) {
    return race_against_c(name, engine::load(flat, externs, engine)->type_of(flat.monsters[0]), program.by_hand, size);
  };

  std::puts(formatted("one tick of one {}, among {} for {} ticks", program.name, size.monsters, size.ticks).c_str());
  race_against_c("object file", program.object, program.by_hand, size);
  const Run jit = race("JIT", engine::Engine::jit), interpreter = race("interpreter", engine::Engine::interpreter);
  if (has_luajit()) {
    const double bytes = race_against_lua("JIT, against LuaJIT", jit, program, "-jon", size);
    race_against_lua("interpreter, against -joff", interpreter, program, "-joff", size);
    print_ratio("memory, against LuaJIT", program.object.size, bytes, "B");
  }
  std::puts(formatted("  all end with checksum {:08x}; in C it takes {} B", checksum(jit.result), program.by_hand.size)
                .c_str());
}

}  // namespace

ir::Externs externs_of_game() {
  return {{"sbl_fire_with", engine::address_of(&sbl_fire_with)},
          {"sbl_waypoint", engine::address_of(&sbl_waypoint)},
          {"sbl_wind_at", engine::address_of(&sbl_wind_at)}};
}

void bench_monsters(std::uint32_t monsters, std::uint32_t ticks) {
  const std::array<Program, 5> programs{{{"sleeper", Sleeper_type, sleeper_by_hand},
                                         {"watcher", Watcher_type, watcher_by_hand},
                                         {"duellist", Duellist_type, duellist_by_hand},
                                         {"sentry", Sentry_type, sentry_by_hand},
                                         {"drifter", Drifter_type, drifter_by_hand}}};
  for (const Program& program : programs) bench_program(program, {monsters, ticks});
}

}  // namespace gfc::bench
