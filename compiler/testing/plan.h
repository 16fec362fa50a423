#pragma once

#include "engine/runners/monster_tests.h"
#include "project/checked_sources.h"
#include "report/report.h"
#include "testing/expectations.h"

namespace gfc::testing {

/// The tests of some checked sources: their `test` blocks and their expectations. `gfc test` runs them in order.
class TestPlan {
 public:
  /// The project and the sources must outlive it. `arguments` give the engine, the seed and whether to trace.
  TestPlan(Project& project, const CheckedSources& checked, const Arguments& arguments);
  TestPlan(const TestPlan&) = delete;
  TestPlan& operator=(const TestPlan&) = delete;

  /// The sources' diagnostics, without the warnings that will be shown as failed tests.
  Report report_of_checking() const;
  /// Throws Failure for a PATH argument that has neither a test nor an error.
  void require_tests_in_each_path() const;
  /// Those whose names hold the text. No filter hides a malformed one, since its name may be what is wrong with it.
  std::vector<engine::TestCase> matching(std::string_view filter) const;

 private:
  struct Planned {
    engine::TestCase test;
    bool is_malformed = false;
  };

  const CheckedSources& checked_;
  ExpectationRunner expectations_;
  std::vector<Planned> tests_;
};

}  // namespace gfc::testing
