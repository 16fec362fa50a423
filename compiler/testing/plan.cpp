#include "testing/plan.h"

#include <algorithm>
#include <set>

#include "registry/registry.h"
#include "support/text.h"

namespace gfc::testing {
namespace {

bool is_named_includer(const AnalysedUnit& unit, const CheckedSources& checked) {
  const Path& first = unit.paths.front();
  return checked.roots.contains(first) && language_of(first)->can_be_included(first);
}

using FileAndLine = std::pair<Path, std::int64_t>;

FileAndLine start_of(const PlannedTest& test) { return {test.span.file->path(), test.span.start().line}; }

FileAndLine read_place(const std::string& typed) {
  const std::size_t colon = typed.rfind(':');
  const auto line = colon == std::string::npos ? std::nullopt : parse_integer(typed.substr(colon + 1));
  if (!line) throw Failure(formatted("`{}` is not a file and a line, such as `guard.sbl:12`", typed));
  return {absolute_path(typed.substr(0, colon)), *line};
}

}  // namespace

TestPlan::TestPlan(Project& project, const CheckedSources& checked, const Arguments& arguments,
                   engine::Coverage* coverage)
    : checked_(checked), expectations_(project, arguments, coverage) {
  for (const AnalysedUnit& unit : checked.units) {
    if (unit.analysis == nullptr) continue;
    const registry::Entry& entry = *registry::entry_for(unit.paths.front());
    if (entry.test_blocks != nullptr) {
      for (engine::TestCase& test : entry.test_blocks(*unit.analysis, arguments, coverage))
        tests_.push_back({std::move(test)});
    }
    for (const Path& path : unit.paths) {
      if (coverage != nullptr && entry.declare_coverage != nullptr && checked.roots.contains(path))
        entry.declare_coverage(*unit.analysis, *project.files().source(path), *coverage);
    }
    for (const Directive& test : unit.expectations) {
      // A file that is named stands for itself and what it includes, and not for the others that it is checked with.
      if (!checked.roots.contains(test.span.file->path()) && !is_named_includer(unit, checked)) continue;
      Diagnostics reported_when_run;
      const auto run = [this, &test, &unit] { return engine::TestResult{expectations_.run(test, unit)}; };
      using enum PlannedTest::Kind;
      tests_.push_back({{name_of_expectation(test), test.span, run},
                        read_expectation(test, reported_when_run) ? expectation : malformed_expectation});
    }
  }
}

Report TestPlan::report_of_checking() const {
  std::set<const SourceFile*> tested;
  for (const PlannedTest& each : tests_) tested.insert(each.span.file);
  std::vector<Diagnostic> diagnostics = diagnostics_of(checked_.units);
  std::erase_if(diagnostics, [&](const Diagnostic& each) {
    return each.code == &codes::malformed_expectation && tested.contains(each.span.file);
  });
  return {std::move(diagnostics), file_count(checked_.units)};
}

void TestPlan::require_tests_in_each_path() const {
  std::set<Path> tested;
  for (const PlannedTest& each : tests_) tested.insert(each.span.file->path());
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

bool TestPlan::has_errors(const Path& file) const {
  return std::ranges::any_of(checked_.units, [&](const AnalysedUnit& unit) {
    return unit.analysis == nullptr && std::ranges::count(unit.paths, file) != 0;
  });
}

std::vector<PlannedTest> TestPlan::matching(const TestChoice& choice) const {
  std::set<FileAndLine> starts, wanted;
  for (const PlannedTest& test : tests_) starts.insert(start_of(test));
  for (const std::string& typed : choice.places) {
    const FileAndLine& place = *wanted.insert(read_place(typed)).first;
    if (!starts.contains(place) && !has_errors(place.first)) throw Failure(formatted("no test starts at `{}`", typed));
  }
  std::vector<PlannedTest> chosen;
  std::ranges::copy_if(tests_, std::back_inserter(chosen), [&](const PlannedTest& test) {
    if (!wanted.empty() && !wanted.contains(start_of(test))) return false;
    return test.kind == PlannedTest::Kind::malformed_expectation || test.name.find(choice.filter) != std::string::npos;
  });
  for (const PlannedTest& test : chosen) {
    if (test.enrol) test.enrol();
  }
  return chosen;
}

}  // namespace gfc::testing
