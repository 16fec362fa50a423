#include "support/threads.h"

#include <algorithm>
#include <atomic>
#include <system_error>
#include <vector>

#include "support/limits.h"
#include "support/os/process.h"
#include "support/os/signals.h"

namespace gfc {
namespace {

/// A thread's stack and heap reserve some 72 MiB of addresses, used or not. Under `ulimit -v`, most are left for data.
constexpr std::size_t addresses_per_thread = 512 * limits::mebibyte;

std::size_t threads_with_room() { return os::address_space_limit().value_or(SIZE_MAX) / addresses_per_thread; }

/// How many more threads may work for one outermost `for_each_index`.
using FreePlaces = std::atomic<std::ptrdiff_t>;
thread_local FreePlaces* places_of_this_thread = nullptr;

bool take_place(FreePlaces& places) {
  for (std::ptrdiff_t left = places; left > 0;) {
    if (places.compare_exchange_weak(left, left - 1)) return true;
  }
  return false;
}

}  // namespace

void for_each_index(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& work) {
  FreePlaces own_places =
      threads > 1 ? static_cast<std::ptrdiff_t>(std::min<std::size_t>(threads, threads_with_room())) - 1 : 0;
  FreePlaces* const outer_places = places_of_this_thread;
  FreePlaces& places = outer_places != nullptr ? *outer_places : own_places;
  std::vector<std::exception_ptr> failures(count);
  std::atomic<std::size_t> next = 0;
  const auto take_work = [&](const auto& before_each) {
    places_of_this_thread = &places;
    for (std::size_t index = next++; index < count; index = next++) {
      try {
        before_each();
        work(index);
      } catch (...) {
        failures[index] = std::current_exception();
      }
    }
    ++places;
  };
  std::vector<std::jthread> helpers;
  const auto recruit = [&] {
    for (std::size_t waiting = count - std::min<std::size_t>(next, count);
         waiting > 0 && helpers.size() + 1 < threads && take_place(places); --waiting) {
      try {
        helpers.emplace_back(take_work, [] {});
      } catch (const std::system_error&) {
        break;  // Those that the system has granted do the work, and this place is not offered again.
      }
    }
  };
  take_work(recruit);
  // While this thread waits for the others, its place is free.
  helpers.clear();
  --places;
  places_of_this_thread = outer_places;
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

std::jthread start_in_background(std::function<void(std::stop_token)> work) {
  if (threads_with_room() < 2) return {};
  const os::BlockedSignals inherited;
  try {
    return std::jthread(std::move(work));
  } catch (const std::system_error&) {
    return {};
  }
}

}  // namespace gfc
