#include "engine/runners/monster_tests.h"

#include "engine/measures/monster_coverage.h"
#include "engine/replay/run_recording.h"
#include "engine/run_options.h"
#include "languages/sbl/language.h"

namespace gfc::engine {
namespace {

constexpr std::size_t most_lines_kept = 1'000;

TestResult result_of(const Scenario& scenario, Session::Setup setup, const std::optional<RunRecipe>& recorded) {
  TestResult result;
  setup.listen = [&](const TraceEntry& entry) {
    if (entry.kind == TraceEntry::Kind::failure) return;
    result.output.push_back({entry.who, entry, entry.id == sbl::test_entity - 1});
    if (result.output.size() <= most_lines_kept) return;
    result.output.pop_front();
    ++result.omitted;
  };
  const std::unique_ptr<Session> session = scenario.start(std::move(setup));
  std::optional<RunRecorder> recorder;
  if (recorded) recorder.emplace(*scenario.programs.front(), *recorded).watch(*session);
  while (session->step()) {
  }
  if (recorder) result.recording = recorder->take();
  result.failure = session->failure();
  result.ticks = session->tick();
  return result;
}

}  // namespace

std::vector<TestCase> monster_tests(const Analysis& analysis, const Arguments& arguments, Coverage* coverage) {
  const sbl::Compiled& compiled = sbl::compiled_of(analysis);
  std::vector<TestCase> cases;
  for (const sbl::Test& test : compiled.tests) {
    std::optional<RunRecipe> recorded;
    if (arguments.has(record_option)) recorded = {seed_in(arguments), static_cast<std::uint32_t>(cases.size())};
    Scenario scenario = Scenario::of_test(compiled, test, seed_in(arguments));
    if (coverage != nullptr) scenario = covered(std::move(scenario), *coverage);
    const auto run = [scenario, setup = setup_in(arguments), recorded] { return result_of(scenario, setup, recorded); };
    cases.push_back({test.name, test.span, run});
  }
  return cases;
}

}  // namespace gfc::engine
