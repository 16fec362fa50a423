#include "debugger/checkpoints.h"

#include <cmath>

namespace gfc::debugger {

void Checkpoints::add(engine::Session::Snapshot snapshot, RememberedLocals locals) {
  const std::uint32_t tick = snapshot.tick;
  const std::size_t size = snapshot.world.size() + snapshot.own.size() + locals.size_in_bytes();
  if (all_.try_emplace(tick, Checkpoint{std::move(snapshot), std::move(locals), size}).second) bytes_ += size;
  while (all_.size() > 2 && (all_.size() > limits_.count || bytes_ > limits_.bytes)) forget(least_useful(tick));
}

/// It is the one that leaves the smallest gap for its distance, so the gaps grow in proportion to that.
Checkpoints::ByTick::iterator Checkpoints::least_useful(std::uint32_t newest) {
  auto least = all_.end();
  double lowest = INFINITY;
  for (auto each = std::next(all_.begin()); each != all_.end(); ++each) {
    if (each->first == newest) continue;
    const auto next = std::next(each);
    const double gap = (next != all_.end() ? next : each)->first - std::prev(each)->first;
    const double worth = gap / std::abs(static_cast<double>(each->first) - newest);
    if (worth >= lowest) continue;
    lowest = worth;
    least = each;
  }
  return least;
}

Checkpoints::ByTick::iterator Checkpoints::forget(ByTick::iterator checkpoint) {
  bytes_ -= checkpoint->second.bytes;
  return all_.erase(checkpoint);
}

void Checkpoints::forget_after(std::uint32_t tick) {
  for (auto each = all_.upper_bound(tick); each != all_.end();) each = forget(each);
}

}  // namespace gfc::debugger
