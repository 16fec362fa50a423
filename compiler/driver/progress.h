#pragma once

#include <atomic>
#include <string_view>
#include <thread>

namespace gfc::driver {

/// Shows how far some work has got, if it takes a while and standard error is a terminal. It leaves no trace.
class Progress {
 public:
  /// `activity` is a word such as "checking".
  explicit Progress(std::string_view activity, std::size_t total = 0);

  /// Any thread may call it.
  void advance() { ++done_; }
  void set_total(std::size_t total) { total_ = total; }

 private:
  void show(std::string_view activity, const std::stop_token& stop) const;

  std::atomic<std::size_t> done_ = 0;
  std::atomic<std::size_t> total_;
  std::jthread painter_;
};

}  // namespace gfc::driver
