#include "testing/plan.h"

#include <algorithm>
#include <set>

#include "registry/registry.h"

namespace gfc::testing {
namespace {

bool is_named_includer(const AnalysedUnit& unit, const CheckedSources& checked) {
  const Path& first = unit.paths.front();
  return checked.roots.contains(first) && language_of(first)->can_be_included(first);
}

}  // namespace

TestPlan::TestPlan(Project& project, const CheckedSources& checked, const Arguments& arguments)
    : checked_(checked), expectations_(project, arguments) {
  for (const AnalysedUnit& unit : checked.units) {
    if (unit.analysis == nullptr) continue;
    if (const auto test_blocks = registry::entry_for(unit.paths.front())->test_blocks) {
      for (engine::TestCase& test : test_blocks(*unit.analysis, arguments)) tests_.push_back({std::move(test)});
    }
    for (const Directive& test : unit.expectations) {
      // A file that is named stands for itself and what it includes, and not for the others that it is checked with.
      if (!checked.roots.contains(test.span.file->path()) && !is_named_includer(unit, checked)) continue;
      Diagnostics reported_when_run;
      const auto run = [this, &test, &unit] { return engine::TestResult{expectations_.run(test, unit)}; };
      tests_.push_back({{name_of_expectation(test), test.span, run}, !read_expectation(test, reported_when_run)});
    }
  }
}

Report TestPlan::report_of_checking() const {
  std::set<const SourceFile*> tested;
  for (const Planned& each : tests_) tested.insert(each.test.span.file);
  std::vector<Diagnostic> diagnostics = diagnostics_of(checked_.units);
  std::erase_if(diagnostics, [&](const Diagnostic& each) {
    return each.code == &codes::malformed_expectation && tested.contains(each.span.file);
  });
  return {std::move(diagnostics), file_count(checked_.units)};
}

void TestPlan::require_tests_in_each_path() const {
  std::set<Path> tested;
  for (const Planned& each : tests_) tested.insert(each.test.span.file->path());
  // A file with errors may well have tests.
  for (const AnalysedUnit& unit : checked_.units) {
    if (unit.analysis == nullptr) tested.insert(unit.paths.begin(), unit.paths.end());
    if (!unit.expectations.empty() && is_named_includer(unit, checked_)) tested.insert(unit.paths.front());
  }
  for (const Path& path : checked_.paths) {
    if (std::ranges::none_of(tested, [&](const Path& file) { return lies_in(file, path); }))
      throw Failure(formatted("there are no tests in `{}`", display_path(path)));
  }
}

std::vector<engine::TestCase> TestPlan::matching(std::string_view filter) const {
  std::vector<engine::TestCase> chosen;
  for (const auto& [test, is_malformed] : tests_) {
    if (is_malformed || test.name.find(filter) != std::string::npos) chosen.push_back(test);
  }
  return chosen;
}

}  // namespace gfc::testing
