#pragma once

#include "engine/session.h"

namespace gfc::engine {

/// Compiles the tests of one program together, so that each does not compile its monsters again.
///
/// A test does the same there as it does alone, unless it meets the limit on work or on the bytes of monsters. The
/// shared code is sure to trap before the test's own would, so whoever sees a trap must run the test again alone.
class TestBatches {
 public:
  /// The program must outlive it.
  explicit TestBatches(const sbl::Compiled& compiled) : compiled_(compiled) {}

  /// Says that a test of the program is going to be started, after those that have been enrolled so far.
  void enrol(const sbl::Test& test);
  /// Gives null for a test that has no other to share with. Every call must have the same engine and instrument.
  std::unique_ptr<Session> start(const sbl::Test& test, std::uint32_t seed, Session::Setup setup);

 private:
  std::shared_ptr<Session::Code> prepare(std::size_t batch, const Session::Setup& setup) const;

  const sbl::Compiled& compiled_;
  std::vector<const sbl::Test*> tests_;
  /// Indices of those.
  std::map<const sbl::Test*, std::size_t> places_;
  /// Only one batch is kept compiled. Its code is null if its tests cannot share any.
  std::optional<std::size_t> batch_;
  std::shared_ptr<Session::Code> code_;
};

}  // namespace gfc::engine
