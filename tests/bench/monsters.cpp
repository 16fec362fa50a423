#include "monsters.h"

#include <array>
#include <cstdio>
#include <span>

#include <gfc/sbl_values.h>

#include "base/format.h"
#include "engine/live_program.h"
#include "engine/session.h"
#include "ir/behaviour.h"
#include "measure.h"
#include "project/project.h"
#include "sentry.h"
#include "support/examples.h"
#include "support/process.h"

namespace gfc::bench {
namespace {

std::uint64_t mixed(std::uint64_t sum, std::uint32_t value) { return (sum ^ value) * 0x100000001B3; }

void bench_engine(std::uint32_t monsters, std::uint32_t all_ticks, engine::Engine engine) {
  constexpr std::uint32_t rounds = 25;
  Project project;
  const AnalysedUnit unit = project.analyse(test::source_root() / "tests/bench/sentry.sbl");
  if (unit.analysis == nullptr) throw std::runtime_error("sentry.sbl has errors");
  engine::Session session(dynamic_cast<const ir::Behaviour&>(*unit.analysis).module(), {engine});
  session.spawn(0, monsters);
  runtime::sbl::World& crowd = session.world();
  const sbl_type& type = crowd.type_of(0);
  std::vector<HandSentry> by_hand(monsters);
  for (std::uint32_t id = 0; id < monsters; ++id) hand_sentry_init(&by_hand[id], id);

  std::puts(formatted("{} monsters for {} ticks, against hand-written C at -O2", monsters, all_ticks).c_str());
  const std::uint32_t ticks = all_ticks / rounds;
  const auto for_one_round = [&](const auto& tick) {
    return [ticks, tick] {
      for (std::uint32_t i = 0; i < ticks; ++i) tick();
    };
  };
  compare(engine == engine::Engine::jit ? "one monster's tick, JIT" : "one monster's tick, interpreter", rounds,
          for_one_round([&] { crowd.tick(); }),
          for_one_round([&] { hand_sentry_tick_all(by_hand.data(), by_hand.size()); }), 1e9 / ticks / monsters,
          "ns");

  std::uint64_t ours = 0, theirs = 0;
  for (std::uint32_t id = 0; id < monsters; ++id) {
    for (const sbl_variable& variable : std::span(type.variables, type.variable_count)) {
      ours = mixed(ours, runtime::sbl::read<std::uint32_t>(runtime::sbl::value_of(variable, crowd[id])));
    }
    const HandSentry& sentry = by_hand[id];
    theirs = mixed(theirs, sentry.luck);
    for (const std::int32_t value : {sentry.health, sentry.ammo, sentry.x, sentry.shots}) theirs = mixed(theirs, value);
  }
  std::puts(formatted("  checksums {:016x} and {:016x}; {} bytes a monster, peer {}", ours, theirs, type.size,
                      sizeof(HandSentry))
                .c_str());
  if (ours != theirs) throw std::runtime_error("the checksums differ");
}

}  // namespace

void bench_monsters(std::uint32_t monsters, std::uint32_t ticks) {
  bench_engine(monsters, ticks, engine::Engine::jit);
  bench_engine(monsters / 10, ticks, engine::Engine::interpreter);
}

void bench_growth(std::uint32_t fewest) {
  struct Shape {
    std::string_view name;
    /// Patterns for a line among the members and one in the body, of its number and the one before.
    std::string_view member, statement;
  };
  constexpr std::array<Shape, 4> shapes{{
      {"actions that call the last twice", "action a{0}() {{ a{1}(); a{1}() }}", ""},
      {"states", "state s{0} {{ when n == {0} {{ goto s0 }}; n += {0}; wait 2; goto s{1} }}", ""},
      {"waits in one state", "", "n = n * 3 + {0}; wait 2"},
      {"calls in one state", "", "a0()"},
  }};
  const test::Scratch folder;
  const auto build = [&](const Shape& shape, std::uint32_t lines) {
    std::string members, body;
    for (std::uint32_t line = 1, before = 0; line <= lines; before = line++) {
      members += formatted_from(shape.member, fmt::make_format_args(line, before)) + '\n';
      body += formatted_from(shape.statement, fmt::make_format_args(line, before)) + '\n';
    }
    if (shape.member.starts_with("action")) body += formatted("a{}()", lines);
    const std::string name = formatted("lines{}.sbl", lines);
    folder.write(name, formatted("monster M {{ var n = 0; action a0() {{ n += 1; wait }}\n{}start state s0 {{\n{}}} }}",
                                 members, body));
    return command_in(folder, {test::gfc_program(), "build", name, "-o", "out"});
  };
  std::puts(formatted("building {} lines, against a quarter of them", 4 * fewest).c_str());
  for (const Shape& shape : shapes)
    compare(shape.name, 3, build(shape, 4 * fewest), build(shape, fewest), 1, "s");
}

void bench_reloads(std::uint32_t reloads) {
  const test::Scratch folder;
  const std::string source = test::read_file(test::source_root() / "tests/bench/sentry.sbl");
  engine::LiveProgram program({}, engine::Engine::jit);
  std::uint32_t version = 0;
  const auto reload = [&] {
    if (!program.load(folder.write("sentry.sbl", test::replaced(source, "7919", std::to_string(++version))), nullptr))
      throw std::runtime_error(program.messages);
  };
  reload();
  const gfc_crowd& crowd = program.spawn("Sentry", 100, 0, 0);
  const auto reload_and_tick = [&](std::uint32_t count) {
    for (; count > 0; --count) {
      reload();
      crowd.type->tick_all(crowd.monsters, crowd.count, nullptr);
    }
  };
  reload_and_tick(reloads / 50);
  const test::Footprint before = test::footprint();
  const double seconds = seconds_for([&] { reload_and_tick(reloads); });
  const test::Footprint after = test::footprint();
  std::puts(formatted("{} reloads of {:.0f} ms each\n  heap {} to {} bytes; executable {} to {} bytes", reloads,
                      1e3 * seconds / reloads, before.heap, after.heap, before.executable, after.executable)
                .c_str());
}

}  // namespace gfc::bench
