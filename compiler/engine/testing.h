#pragma once

#include <deque>

#include "engine/session.h"
#include "sbl/check.h"

namespace gfc::engine {

struct TestResult {
  /// With the monster's name and id, or "test".
  struct Line {
    std::string who;
    Happening happening;
  };

  /// Absent if it passed.
  std::optional<Diagnostic> failure;
  /// How many the world has finished.
  std::uint32_t ticks = 0;
  /// The last of what was printed or traced, and how many lines came before them.
  std::deque<Line> output;
  std::size_t omitted = 0;
};

/// Runs a test in a fresh world. `whole` is the checked module, or that module traced.
TestResult run_test(const sbl::Checked& checked, const ir::Module& whole, const sbl::Test& test, Engine engine,
                    std::uint32_t seed);

}  // namespace gfc::engine
