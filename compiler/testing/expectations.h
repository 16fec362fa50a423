#pragma once

#include "engine/runners/run.h"
#include "project/expectation.h"
#include "project/project.h"

namespace gfc::testing {

/// What the reports call it: its text after `gfc: test`.
std::string name_of_expectation(const Directive& test);

/// Runs `gfc: test` comments with the runner of their language, and judges what it gives. Expectations in a row that
/// have the same file and arguments share one run.
class ExpectationRunner {
 public:
  /// `defaults` stand in for the options that an expectation does not give. Runs add to the coverage, if there is one.
  ExpectationRunner(Project& project, Arguments defaults, engine::Coverage* coverage = nullptr)
      : project_(project), defaults_(std::move(defaults)), coverage_(coverage) {}

  /// `unit` holds the test, and has no errors. Gives nothing if it passes, and always fails a malformed one.
  std::optional<Diagnostic> run(const Directive& test, const AnalysedUnit& unit);
  /// The JSON that it looks at, whether it passes or not. Null if it is malformed or cannot be run.
  Json output_of(const Directive& test, const AnalysedUnit& unit);

 private:
  struct Outcome {
    Json json;
    engine::RunResult result;
    /// Why the arguments were refused, if they were.
    std::optional<std::string> refusal;
  };

  Outcome run_file(const SourceFile& file, const std::vector<std::string>& words, const AnalysedUnit& unit) const;
  /// Leaves the outcome in `last_`.
  void run_unless_done(const Expectation& expectation, const AnalysedUnit& unit);
  void check(const Expectation& expectation, const AnalysedUnit& unit, Diagnostics& diagnostics);

  Project& project_;
  Arguments defaults_;
  engine::Coverage* coverage_;
  std::pair<const SourceFile*, std::vector<std::string>> last_request_;
  Outcome last_;
};

}  // namespace gfc::testing
