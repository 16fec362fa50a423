#pragma once

#include <coroutine>
#include <exception>
#include <utility>

namespace gfc::test::reference {

/// A coroutine that starts when it is first awaited or resumed, and gives a Result or throws.
template <typename Result>
class [[nodiscard]] Task {
 public:
  // NOLINTNEXTLINE(readability-identifier-naming): the language looks for this name.
  struct promise_type {
    struct BackToCaller : std::suspend_always {
      std::coroutine_handle<> await_suspend(std::coroutine_handle<promise_type> ended) noexcept {
        return ended.promise().caller;
      }
    };

    Task get_return_object() { return Task(std::coroutine_handle<promise_type>::from_promise(*this)); }
    std::suspend_always initial_suspend() { return {}; }
    BackToCaller final_suspend() noexcept { return {}; }
    void return_value(Result value) { result = std::move(value); }
    void unhandled_exception() { thrown = std::current_exception(); }

    std::coroutine_handle<> caller = std::noop_coroutine();
    Result result{};
    std::exception_ptr thrown;
  };

  Task() = default;
  Task(Task&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
  Task& operator=(Task&& other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Task() {
    if (handle_) handle_.destroy();
  }

  bool await_ready() const { return handle_.done(); }
  std::coroutine_handle<> await_suspend(std::coroutine_handle<> caller) {
    handle_.promise().caller = caller;
    return handle_;
  }
  Result await_resume() {
    if (handle_.promise().thrown) std::rethrow_exception(handle_.promise().thrown);
    return std::move(handle_.promise().result);
  }

  std::coroutine_handle<> start() const { return handle_; }
  /// For one that cannot wait.
  Result run_to_end() {
    handle_.resume();
    return await_resume();
  }

 private:
  explicit Task(std::coroutine_handle<promise_type> handle) : handle_(handle) {}

  std::coroutine_handle<promise_type> handle_;
};

}  // namespace gfc::test::reference
