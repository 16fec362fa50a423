#include "edit_loop.h"

#include <cstdio>

#include "engine/hot_reload/live_program.h"
#include "engine/tiered_code.h"
#include "measure.h"
#include "support/examples.h"
#include "support/format.h"

namespace gfc::bench {
namespace {

std::string monster_source(std::string_view name) {
  return test::read_file(test::source_root() / formatted("tests/bench/monsters/{}.sbl", name));
}

/// It has the number that the others have for an edit to change.
std::string boss_source(std::uint32_t states) {
  std::string source = "extern fn fire(with force: int)\nmonster Boss {\nvar health = 7919\nvar n = 0\n";
  for (std::uint32_t i = 0; i < states; ++i) {
    source += formatted(
        "{0}state s{1} {{\nwhen health < {1} {{ health += 900; goto s{3} }}\nrepeat 2 {{ n += {1}; wait 1 + n % 3 }}\n"
        "race {{ wait until n % 7 == 0 }} or {{ wait 4; fire with {1} }}\nhealth -= n % 5\ngoto s{2}\n}}\n",
        i == 0 ? "start " : "", i, (i + 1) % states, i * 7 % states);
  }
  return source + "}\n";
}

/// Each has a stand-in of its own.
std::string tests_of(std::string_view monster, std::uint32_t count, std::uint32_t monsters, std::uint32_t ticks) {
  std::string source;
  for (std::uint32_t i = 0; i < count; ++i) {
    source += formatted(
        "test \"case {0}\" {{\nvar shots = 0\nfn fire(with force: int) {{ shots += force + {0} }}\n"
        "repeat {2} {{ spawn {1}(health = 50 + {0}) }}\nwait {3} + {0}\nexpect shots >= 0\n}}\n",
        i, monster, monsters, ticks);
  }
  return source;
}

void bench_tests(std::uint32_t states, std::uint32_t rounds) {
  const test::Scratch folder;
  const auto command = [&](const char* file, const std::string& source, const char* engine = "tiered") {
    return command_in(folder, {test::gfc_program(), "test", folder.write(file, source), "--engine", engine});
  };
  std::puts("gfc test of 20 tests, each with its own stand-in, against one of them");
  for (const auto& [name, source] : {std::pair("Sentry", monster_source("sentry")), {"Boss", boss_source(states)}}) {
    compare(name, rounds, command("many.sbl", source + tests_of(name, 20, 1, 100)),
            command("one.sbl", source + tests_of(name, 1, 1, 100)), 1e3, "ms");
  }
  std::puts("gfc test, against the same with --engine jit");
  const auto race = [&](std::string_view work, std::uint32_t monsters, std::uint32_t ticks) {
    const std::string source = monster_source("sentry") + tests_of("Sentry", 1, monsters, ticks);
    compare(work, std::min(rounds, 7U), command("a.sbl", source), command("a.sbl", source, "jit"), 1e3, "ms");
  };
  race("a short test", 1, 100);
  race("a long test", states, 100 * states);
}

void bench_reload(const char* monster, const std::string& source, std::uint32_t rounds) {
  const test::Scratch folder;
  std::uint32_t version = 0;
  const auto load = [&](engine::LiveProgram& program) {
    if (!program.load(folder.write("m.sbl", test::replaced(source, "7919", std::to_string(++version))), nullptr))
      throw std::runtime_error(program.messages);
  };
  const ir::Externs externs{{"sbl_fire_with", engine::address_of(+[](void*, sbl_monster*, std::int32_t) {})}};
  engine::LiveProgram running(externs, engine::Engine::jit);
  load(running);
  const gfc_crowd& crowd = running.spawn(monster, 100, 0, 0);
  std::vector<double> reloads, compiles;
  for (std::uint32_t round = 0; round < rounds; ++round) {
    reloads.push_back(seconds_for([&] {
      load(running);
      crowd.type->tick_all(crowd.monsters, crowd.count, nullptr);
    }));
    // The peer then has the processor to itself, and the next reload has machine code to free.
    running.tiered_code()->wait();
    engine::LiveProgram fresh(externs, engine::Engine::jit);
    compiles.push_back(seconds_for([&] { load(fresh); }));
  }
  print_ratio(monster, 1e3 * percentile(reloads, 50), 1e3 * percentile(compiles, 50), "ms");
}

}  // namespace

void bench_edit_loop(std::uint32_t states, std::uint32_t rounds) {
  bench_tests(states, rounds);
  std::puts("a hot reload of 100 monsters until their next tick, against a load that waits for the JIT");
  bench_reload("Duellist", monster_source("duellist"), rounds);
  bench_reload("Boss", boss_source(states), std::min(rounds, 3U));
}

}  // namespace gfc::bench
