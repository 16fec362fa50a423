#pragma once

#include "engine/runners/monster_tests.h"
#include "project/checked_sources.h"
#include "report/report.h"
#include "testing/expectations.h"

namespace gfc::testing {

struct PlannedTest : engine::TestCase {
  enum class Kind { block, expectation, malformed_expectation };

  Kind kind = Kind::block;
};

/// Which tests are wanted. By default, all are.
struct TestChoice {
  /// A text that their names must hold.
  std::string filter;
  /// Each is `FILE:LINE`, as the user typed it. If there are any, a test must start at one of them.
  std::vector<std::string> places;
};

/// The tests of some checked sources: their `test` blocks and their expectations. `gfc test` runs them in order.
class TestPlan {
 public:
  /// The project and the sources must outlive it. `arguments` give the engine, the seed and whether to trace. If there
  /// is a coverage, it enters the sources there, and the tests add to it.
  TestPlan(Project& project, const CheckedSources& checked, const Arguments& arguments, engine::Coverage* coverage);
  TestPlan(const TestPlan&) = delete;
  TestPlan& operator=(const TestPlan&) = delete;

  /// The sources' diagnostics, without the warnings that will be shown as failed tests.
  Report report_of_checking() const;
  /// Throws Failure for a PATH argument that has neither a test nor an error.
  void require_tests_in_each_path() const;
  /// No filter hides a malformed expectation, since its name may be what is wrong with it. Throws Failure for a place
  /// where no test starts, unless that file has errors.
  std::vector<PlannedTest> matching(const TestChoice& choice) const;

 private:
  bool has_errors(const Path& file) const;

  const CheckedSources& checked_;
  ExpectationRunner expectations_;
  std::vector<PlannedTest> tests_;
};

}  // namespace gfc::testing
