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

}  // namespace

void for_each_index(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& work) {
  std::vector<std::exception_ptr> failures(count);
  std::atomic<std::size_t> next = 0;
  const auto take_work = [&] {
    for (std::size_t index = next++; index < count; index = next++) {
      try {
        work(index);
      } catch (...) {
        failures[index] = std::current_exception();
      }
    }
  };
  {
    std::vector<std::jthread> helpers;
    std::size_t wanted = std::min<std::size_t>(threads, count);
    if (wanted > 1) wanted = std::min(wanted, threads_with_room());
    while (helpers.size() + 1 < wanted) {
      try {
        helpers.emplace_back(take_work);
      } catch (const std::system_error&) {
        break;  // Those that the system has granted do the work.
      }
    }
    take_work();
  }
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
