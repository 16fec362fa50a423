#pragma once

#include "engine/testing.h"

namespace gfc::driver {

struct FinishedTest {
  const sbl::Test* test;
  engine::TestResult result;
};

/// A line for one that passed. For one that failed, or with `with_output`, also what it printed.
std::string test_text(const FinishedTest& finished, bool with_output, bool colour);

/// `errors` are those of the files whose tests could not be run.
std::string tests_summary(const std::vector<FinishedTest>& tests, const std::vector<Diagnostic>& errors);
std::string tests_json(const std::vector<FinishedTest>& tests, const std::vector<Diagnostic>& errors);
std::string tests_junit(const std::vector<FinishedTest>& tests, const std::vector<Diagnostic>& errors);

}  // namespace gfc::driver
