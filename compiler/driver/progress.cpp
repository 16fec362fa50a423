#include "driver/progress.h"

#include <chrono>
#include <condition_variable>

#include "driver/console.h"
#include "support/format.h"

namespace gfc::driver {
namespace {

using std::chrono::steady_clock;

constexpr std::chrono::milliseconds patience{300};
constexpr std::chrono::milliseconds repaint_interval{100};

}  // namespace

Progress::Progress(std::string_view activity, std::size_t total) : total_(total) {
  if (is_terminal(Stream::error))
    painter_ = std::jthread([this, activity](const std::stop_token& stop) { show(activity, stop); });
}

void Progress::show(std::string_view activity, const std::stop_token& stop) const {
  const steady_clock::time_point start = steady_clock::now();
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any alarm;
  const auto is_over = [&] { return stop.stop_requested(); };
  for (auto wait = patience; !alarm.wait_for(lock, stop, wait, is_over); wait = repaint_interval) {
    const std::size_t done = done_, total = total_;
    const std::chrono::duration<double> elapsed = steady_clock::now() - start;
    show_status(
        formatted("{}{} ({:.1f} s)", activity, total > 1 ? formatted(" {}/{}", done, total) : "", elapsed.count()));
  }
  show_status("");
}

}  // namespace gfc::driver
