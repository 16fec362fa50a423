#include <algorithm>
#include <set>

#include "base/text.h"
#include "driver/checking.h"
#include "driver/runners.h"
#include "driver/test_reports.h"
#include "ir/trace.h"

namespace gfc::driver {

Status test(const TestOptions& options, unsigned threads) {
  Project project;
  const CheckedSources checked = check_sources(project, {.paths = options.paths, .threads = threads}, Stream::error);
  std::vector<const sbl::Checked*> scripts;
  std::set<Path> tested;
  for (const AnalysedUnit& unit : checked.units) {
    const auto* script = dynamic_cast<const sbl::Script*>(unit.analysis.get());
    const bool has_tests = script != nullptr && !script->checked().tests.empty();
    if (has_tests) scripts.push_back(&script->checked());
    if (has_tests || unit.analysis == nullptr) tested.insert(unit.paths.front());
  }
  for (const Path& path : checked.paths) {
    if (std::ranges::none_of(tested, [&](const Path& file) { return lies_in(file, path); }))
      throw Failure(formatted("there are no tests in `{}`", display_path(path)));
  }

  std::vector<FinishedTest> finished;
  for (const sbl::Checked* script : scripts) {
    const std::optional<ir::Module> traced = options.trace ? std::optional(ir::traced(script->whole)) : std::nullopt;
    for (const sbl::Test& each : script->tests) {
      if (each.name.find(options.filter) == std::string::npos) continue;
      finished.push_back(
          {&each, engine::run_test(*script, traced ? *traced : script->whole, each, engine_of(options), options.seed)});
      if (options.format != "text") continue;
      print(test_text(finished.back(), options.trace, wants_colour(Stream::output)));
      flush_output();
    }
  }
  if (finished.empty() && checked.status == Status::done)
    throw Failure(formatted("no test's name holds `{}`", options.filter));

  std::vector<Diagnostic> errors = Report(diagnostics_of(checked.units), 0).shown;
  std::erase_if(errors, [](const Diagnostic& each) { return each.severity != Severity::error; });
  print(options.format == "json"    ? tests_json(finished, errors)
        : options.format == "junit" ? tests_junit(finished, errors)
                                    : tests_summary(finished, errors));
  const bool has_failure =
      std::ranges::any_of(finished, [](const FinishedTest& each) { return each.result.failure.has_value(); });
  return has_failure ? Status::errors : checked.status;
}

}  // namespace gfc::driver
