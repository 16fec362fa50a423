#include "support/threads.h"

#include <atomic>
#include <latch>
#include <mutex>

#include "testing.h"

namespace gfc::test {
namespace {

TEST(NestedWork, IsAllDoneOnceOnNoMoreThreadsThanTheOutermostCallHas) {
  constexpr std::size_t side = 12;
  std::vector<std::atomic<int>> visits(side * side);
  std::mutex mutex;
  int at_work = 0, most_at_work = 0;
  const auto count = [&](int change) {
    const std::scoped_lock lock(mutex);
    most_at_work = std::max(most_at_work, at_work += change);
  };
  for_each_index(side, 3, [&](std::size_t row) {
    for_each_index(side, 8, [&](std::size_t column) {
      count(1);
      ++visits[row * side + column];
      std::this_thread::yield();
      count(-1);
    });
  });
  EXPECT_TRUE(std::ranges::all_of(visits, [](const std::atomic<int>& each) { return each == 1; }));
  EXPECT_LE(most_at_work, 3);
}

TEST(NestedWork, TakesTheThreadsThatTheOutermostCallLeavesIdle) {
  std::latch both(2);
  std::array<std::thread::id, 2> workers;
  for_each_index(1, 2, [&](std::size_t /*index*/) {
    for_each_index(2, 2, [&](std::size_t index) {
      workers.at(index) = std::this_thread::get_id();
      both.arrive_and_wait();
    });
  });
  EXPECT_NE(workers[0], workers[1]);
}

}  // namespace
}  // namespace gfc::test
