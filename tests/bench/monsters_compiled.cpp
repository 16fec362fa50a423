// How long monsters take to compile.

#include <array>
#include <cstdio>

#include "base/format.h"
#include "engine/live_program.h"
#include "measure.h"
#include "monsters.h"
#include "support/examples.h"
#include "support/process.h"

namespace gfc::bench {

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
  const std::string source = test::read_file(test::source_root() / "tests/bench/monsters/duellist.sbl");
  engine::LiveProgram program({}, engine::Engine::jit);
  std::uint32_t version = 0;
  const auto reload = [&] {
    if (!program.load(folder.write("duellist.sbl", test::replaced(source, "7919", std::to_string(++version))), nullptr))
      throw std::runtime_error(program.messages);
  };
  reload();
  const gfc_crowd& crowd = program.spawn("Duellist", 100, 0, 0);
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
