#pragma once

#include "base/json.h"
#include "driver/commands.h"
#include "project/expectation.h"
#include "project/project.h"

namespace gfc::driver {

/// What the reports call it: its text after `gfc: test`.
std::string name_of_expectation(const Directive& test);

/// Runs expectations. Those in a row that have the same file and arguments share one run.
class ExpectationRunner {
 public:
  /// `defaults` stand in for the options that an expectation does not give.
  ExpectationRunner(Project& project, EngineOptions defaults) : project_(project), defaults_(std::move(defaults)) {}

  /// `analysis` is that of the unit which holds the test. Gives nothing if it passes, and always fails a malformed one.
  std::optional<Diagnostic> run(const Directive& test, const Analysis& analysis);

 private:
  struct Run {
    const SourceFile* file;
    std::vector<std::string> arguments;
    /// Why the command refused the arguments, if it did.
    std::optional<std::string> refusal;
    /// Absent where it printed none.
    std::optional<Json> json;
    std::string errors;
  };

  Run run_command(const SourceFile& file, const std::vector<std::string>& arguments, const Analysis& analysis) const;
  void check(const Expectation& expectation, const Analysis& analysis, Diagnostics& diagnostics);

  Project& project_;
  EngineOptions defaults_;
  std::optional<Run> last_;
};

}  // namespace gfc::driver
