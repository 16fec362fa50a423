#pragma once

#include "debugger/remembered_locals.h"

namespace gfc::debugger {

/// The places from which a run can be started again. However long the run, they take a bounded amount of memory: those
/// far from the newest are thinned out. The first is always kept.
class Checkpoints {
 public:
  struct Checkpoint {
    engine::Session::Snapshot snapshot;
    RememberedLocals locals;
    std::size_t bytes = 0;
  };

  struct Limits {
    std::size_t count = 512, bytes = std::size_t{128} << 20U;
  };

  explicit Checkpoints(Limits limits) : limits_(limits) {}

  void add(engine::Session::Snapshot snapshot, RememberedLocals locals);
  /// The tick must not be before the first.
  const Checkpoint& latest_by(std::uint32_t tick) const { return std::prev(all_.upper_bound(tick))->second; }
  void forget_after(std::uint32_t tick);

  std::size_t count() const { return all_.size(); }
  std::size_t bytes() const { return bytes_; }

 private:
  using ByTick = std::map<std::uint32_t, Checkpoint>;

  ByTick::iterator least_useful(std::uint32_t newest);
  ByTick::iterator forget(ByTick::iterator checkpoint);

  Limits limits_;
  ByTick all_;
  std::size_t bytes_ = 0;
};

}  // namespace gfc::debugger
