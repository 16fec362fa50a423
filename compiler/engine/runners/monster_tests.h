#pragma once

#include <deque>

#include "core/language.h"
#include "engine/scenario.h"

/// Runs SBL's `test` blocks, each in a fresh world.
namespace gfc::engine {

class Coverage;

struct TestResult {
  struct Line {
    /// The monster's name and id, or "test".
    std::string who;
    TraceEntry entry;
    bool is_the_tests_own;
  };

  /// Absent if it passed.
  std::optional<Diagnostic> failure;
  /// How many the world has finished. Absent for a test that has no world.
  std::optional<std::uint32_t> ticks;
  /// The last of what was printed or traced, and how many lines came before them.
  std::deque<Line> output;
  std::size_t omitted = 0;
  /// The bytes of the .nird that `--record` asked for. Empty for a test that has no monsters.
  std::string recording;
};

/// A test of any language that is ready to run. The analysis that it came from must outlive it.
struct TestCase {
  std::string name;
  Span span;
  std::function<TestResult()> run;
  /// May be empty. Tests run sooner if all those that are wanted have this called first, in their order.
  std::function<void()> enrol;
};

/// For an SBL analysis. It reads `--engine`, `--seed`, `--trace` and `--record`. The tests add to the coverage, if
/// there is one.
std::vector<TestCase> monster_tests(const Analysis& analysis, const Arguments& arguments, Coverage* coverage = nullptr);

}  // namespace gfc::engine
