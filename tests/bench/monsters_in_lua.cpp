// How fast monsters run, against coroutines in Lua.

#include <bit>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <sstream>

#include "crowds.h"
#include "measure.h"
#include "monster_code.h"
#include "monsters.h"
#include "support/format.h"
#include "support/process.h"

namespace gfc::bench {
namespace {

struct TimedRun {
  double seconds;
  std::uint32_t checksum_of_calls;
  Words variables;
};

TimedRun run_in_world(const sbl_program& program, CrowdSize size) {
  const std::unique_ptr<Crowd> crowd = crowd_in_world(program, size.monsters);
  const double seconds = seconds_for([&] { crowd->run(size.ticks); });
  return {seconds, crowd->checksum_of_calls(), crowd->variables()};
}

/// Lua's floats are doubles, so they are only near ours. That can tip a comparison, after which a monster goes another
/// way. So one in a hundred may differ, of a kind that has floats.
bool has_same_variables(std::istream& printed, const Words& ours, std::uint32_t monsters) {
  const std::size_t words_each = ours.bits.size() / monsters;
  std::uint32_t astray = 0;
  for (std::size_t start = 0; start < ours.bits.size(); start += words_each) {
    bool is_alike = true;
    for (std::size_t i = start; i < start + words_each; ++i) {
      double value = 0;
      printed >> value;
      is_alike &= ours.is_float[i] ? std::abs(value - std::bit_cast<float>(ours.bits[i])) < 1e-3
                                   : value == static_cast<std::int32_t>(ours.bits[i]);
    }
    if (!is_alike) ++astray;
  }
  const bool has_floats = std::find(ours.is_float.begin(), ours.is_float.end(), true) != ours.is_float.end();
  return !printed.fail() && astray <= (has_floats ? monsters / 100 : 0);
}

/// Prints the ratio, and gives the bytes that a monster takes in Lua.
double race_against_lua(std::string_view work, const TimedRun& ours, std::vector<std::string> command,
                        const BuiltProgram& built, CrowdSize size) {
  command.insert(command.end(), {"run.lua", built.name, std::to_string(size.monsters), std::to_string(size.ticks)});
  const test::Finished lua = test::run_process(command, programs_folder());
  std::istringstream printed(lua.out);
  double seconds = 0, bytes = 0;
  std::int32_t checksum_of_calls = 0;
  printed >> seconds >> bytes >> checksum_of_calls;
  if (static_cast<std::uint32_t>(checksum_of_calls) != ours.checksum_of_calls ||
      !has_same_variables(printed, ours.variables, size.monsters))
    throw std::runtime_error(formatted("{}.lua ends differently in {}. {}", built.name, command.front(), lua.err));
  print_ratio(work, size.nanoseconds_each(ours.seconds), size.nanoseconds_each(seconds), "ns");
  return bytes;
}

bool is_installed(std::string_view program) {
  if (test::Scratch().shell(formatted("command -v {}", program)).status == 0) return true;
  const std::string problem = formatted("{} is not on PATH", program);
  if (std::getenv("GFC_REQUIRE_TOOLS") != nullptr) throw std::runtime_error(problem);
  std::puts(problem.c_str());
  return false;
}

}  // namespace

void bench_against_lua(std::uint32_t monsters, const Choice& choice) {
  const CrowdSize size{monsters, 500};
  const bool has_lua = is_installed("lua"), has_luajit = is_installed("luajit");
  if (!has_lua && !has_luajit) return;
  for (const BuiltProgram& built : choice.programs()) {
    std::puts(formatted("one tick of one {}, in a world of {} for {} ticks", built.name, monsters, size.ticks).c_str());
    const TimedRun bytecode = run_in_world(*load_bytecode(built), size);
    if (has_lua) race_against_lua("bytecode, against Lua 5.4", bytecode, {"lua"}, built, size);
    if (!has_luajit) continue;
    race_against_lua("bytecode, against LuaJIT -joff", bytecode, {"luajit", "-joff"}, built, size);
    const double bytes =
        race_against_lua("object, against LuaJIT", run_in_world(*built.program, size), {"luajit"}, built, size);
    print_ratio("its struct, against LuaJIT", built.plain_type->size, bytes, "B");
  }
}

}  // namespace gfc::bench
