// How long monsters take to compile.

#include <array>
#include <cstdio>

#include "engine/hot_reload/live_program.h"
#include "engine/tiered_code.h"
#include "measure.h"
#include "monsters.h"
#include "support/examples.h"
#include "support/format.h"
#include "support/process.h"

namespace gfc::bench {
namespace {

void ignore_print(void* /*host*/, sbl_monster* /*self*/, const sbl_value* /*values*/, std::uint32_t /*count*/) {}

}  // namespace

void bench_growth(std::uint32_t fewest) {
  struct Growth {
    std::string_view name;
    /// Patterns for a line among the members, one in the body and one of the file, of its number and the one before.
    std::string_view member, statement, item;
  };
  constexpr std::array<Growth, 7> shapes{{
      {"actions that call the last twice", "action a{0}() {{ a{1}(); a{1}() }}"},
      {"functions, each called once", "fn f{0}() {{ if n > {0} {{ n /= 3 }} else {{ n *= {0} }} }}", "f{0}()"},
      {"states with a guard", "state s{0} {{ when n == {0} {{ goto s0 }}; n += {0}; wait 2; goto s{1} }}"},
      {"waits in one state", "", "n = n * 3 + {0}; wait 2"},
      {"calls in one state", "", "a0()"},
      {"races in one state", "", "race {{ a0(); n += {0} }} or {{ wait n }}"},
      {"monsters", "", "", "monster M{0} {{ var n = 0; start state s {{ n += {0}; print(n); wait 2 }} }}"},
  }};
  const test::Scratch folder;
  const auto compile = [&](const Growth& shape, std::uint32_t lines) {
    std::string members, body, items;
    for (std::uint32_t line = 1, before = 0; line <= lines; before = line++) {
      members += formatted_from(shape.member, fmt::make_format_args(line, before)) + '\n';
      body += formatted_from(shape.statement, fmt::make_format_args(line, before)) + '\n';
      items += formatted_from(shape.item, fmt::make_format_args(line)) + '\n';
    }
    if (shape.member.starts_with("action")) body += formatted("a{}()", lines);
    const Path path =
        folder.write(formatted("lines{}.sbl", lines),
                     formatted("{}monster M {{ var n = 0; action a0() {{ n += 1; wait }}\n{}start state s0 {{\n{}}} }}",
                               items, members, body));
    return [path] {
      engine::LiveProgram program({{"sbl_print", engine::address_of(&ignore_print)}}, engine::Engine::jit);
      if (!program.load(path, nullptr)) throw std::runtime_error(program.messages);
      const gfc_crowd& crowd = program.spawn("M", 1, 0, 0);
      crowd.type->tick(crowd.monsters, nullptr);
    };
  };
  std::puts(formatted("the JIT on {} lines, against a tenth of them", 10 * fewest).c_str());
  for (const Growth& shape : shapes)
    compare(shape.name, 3, compile(shape, 10 * fewest), compile(shape, fewest), 1, "s");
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
      // Most are replaced before they have machine code. The last two, which are measured, always have it.
      if (count % 10 == 1 || count % 10 == 2) program.tiered_code()->wait();
    }
  };
  reload_and_tick(reloads / 50);
  const test::Footprint before = test::footprint();
  reload_and_tick(reloads);
  const test::Footprint after = test::footprint();
  std::puts(formatted("{} reloads\n  heap {} to {} bytes; executable {} to {} bytes", reloads, before.heap, after.heap,
                      before.executable, after.executable)
                .c_str());
}

}  // namespace gfc::bench
