#pragma once

#include "testing/plan.h"

/// Writes the results of `gfc test` in each of its formats.
namespace gfc::testing {

/// An SBL test block, or an expectation, which takes no ticks and has no output.
struct FinishedTest {
  std::string name;
  Span span;
  engine::TestResult result;

  bool has_failed() const { return result.failure.has_value(); }
};

/// A line for one that passed. For one that failed, or with `with_output`, also what it printed.
std::string test_text(const FinishedTest& finished, bool with_output, bool colour);

/// For `text`, only the summary. `errors` are those of the files whose tests could not be run.
std::string tests_report(const std::vector<FinishedTest>& tests, const std::vector<Diagnostic>& errors,
                         std::string_view format);

/// What `--list` prints, as `text` or `json`.
std::string tests_listing(const std::vector<PlannedTest>& tests, const std::vector<Diagnostic>& errors,
                          std::string_view format);

}  // namespace gfc::testing
