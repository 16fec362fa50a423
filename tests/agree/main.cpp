// The long form of the test that the engines agree.

#include <algorithm>
#include <cstdio>
#include <stdexcept>

#include "agree/agreement.h"
#include "agree/edits.h"
#include "agree/generator.h"
#include "agree/replays.h"
#include "agree/small_monsters.h"
#include "registry/registry.h"
#include "support/format.h"
#include "support/text.h"

namespace gfc::test {
namespace {

int report_edits(std::uint32_t first_seed, std::uint32_t count) {
  const EditResults results = try_edits(first_seed, count);
  for (const std::string& fault : results.faults) std::puts(fault.c_str());
  const auto show = [](std::string_view name, EditTally tally) {
    std::puts(formatted("{:28}{:6.1f}%{:8}{:11}{:9}{:10}", name, 100 * tally.share_kept(), tally.kept, tally.restarted,
                        tally.removed, tally.mistaken)
                  .c_str());
  };
  std::puts("                              share    kept  restarted  removed  mistaken");
  for (const auto& [name, tally] : results.tallies) show(name, tally);
  show("any one edit", results.total());
  show("three edits at once", results.patches);
  return results.faults.empty() ? 0 : 1;
}

int report_replays(std::uint32_t first_seed, std::uint32_t count) {
  bool is_sound = true;
  for (const std::string& engine : recording_engines()) {
    const ReplayAgreement agreement = compare_replays(engine, first_seed, count);
    for (const std::string& difference : agreement.differences) std::puts(difference.c_str());
    std::puts(formatted("recorded on {}: {} programs, {} differences; {} loads, {} edits and {} removals replayed",
                        engine, count, agreement.differences.size(), agreement.loads, agreement.edits,
                        agreement.removals)
                  .c_str());
    is_sound = is_sound && agreement.differences.empty();
  }
  return is_sound ? 0 : 1;
}

void report(const std::string& engine, std::int64_t programs, const Agreement& agreement) {
  for (const std::string& difference : agreement.differences) std::puts(difference.c_str());
  std::puts(formatted("{}: {} programs, {} differences", engine, programs, agreement.differences.size()).c_str());
  const auto show = [](std::uint64_t count, std::string_view what) {
    if (count != 0) std::puts(formatted("{:10}  {}", count, what).c_str());
  };
  show(agreement.changes_of_state, "changes of state");
  show(agreement.cancellations, "cancelled calls");
  show(agreement.suspensions, "suspended calls");
  show(agreement.defers, "`defer`s reached");
  show(agreement.spawns, "spawned monsters");
  show(agreement.traps, "trapped monsters");
  show(agreement.lost_events, "events beyond the queue");
  show(agreement.migrations, "monsters went on after a patch");
  show(agreement.restarts, "monsters restarted after a patch");
  show(agreement.vector_kernels, "vector kernels");
  for (const auto& [rule, count] : agreement.rules) show(count, "programs in which " + rule);
}

int run(const std::vector<std::string>& arguments) {
  const auto number = [&](std::size_t index) { return index < arguments.size() ? parse_integer(arguments[index]) : 0; };
  const std::vector<std::string> engines = engine_names();
  if (arguments.size() >= 2 && arguments[0] == "show" && number(1) >= 0) {
    const auto seed = static_cast<std::uint32_t>(*number(1));
    const std::string& engine = arguments.back();
    std::fputs((engine == "world" ? generate_small_monsters(seed) : generate_program(seed, dialect_of(engine))).c_str(),
               stdout);
    return 0;
  }
  if (number(1) >= 1 && number(2) >= 0 && arguments[0] == "edits")
    return report_edits(static_cast<std::uint32_t>(*number(2)), static_cast<std::uint32_t>(*number(1)));
  if (number(1) >= 1 && number(2) >= 0 && arguments[0] == "replays")
    return report_replays(static_cast<std::uint32_t>(*number(2)), static_cast<std::uint32_t>(*number(1)));
  if (number(1) < 1 || number(2) < 0 || std::ranges::count(engines, arguments[0]) == 0) {
    throw std::runtime_error(
        formatted("usage: ./x agree ENGINE|edits|replays COUNT [FIRST_SEED], or ./x agree show SEED [ENGINE]\nThe "
                  "engines are {}.",
                  listed(engines, "and")));
  }
  if (const std::string tool = missing_tool(arguments[0]); !tool.empty())
    throw std::runtime_error(tool + " is not on PATH");

  const Agreement agreement =
      compare(arguments[0], static_cast<std::uint32_t>(*number(2)), static_cast<std::uint32_t>(*number(1)));
  report(arguments[0], *number(1), agreement);
  return agreement.differences.empty() ? 0 : 1;
}

}  // namespace
}  // namespace gfc::test

int main(int argc, char** argv) {
  gfc::registry::add_built_in_languages();
  try {
    return gfc::test::run({argv + 1, argv + argc});
  } catch (const std::exception& failure) {
    std::fprintf(stderr, "agree: %s\n", failure.what());
    return 2;
  }
}
