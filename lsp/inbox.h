#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "lsp/message.h"
#include "protocol/framing.h"

namespace gfc::lsp {

/// Reads the client's messages on a thread of its own, so that they can stop the work of the server's thread.
class Inbox {
 public:
  explicit Inbox(int input);
  Inbox(const Inbox&) = delete;
  Inbox& operator=(const Inbox&) = delete;
  ~Inbox();

  /// The oldest message, if one comes in time.
  std::optional<Message> take(std::chrono::milliseconds patience);
  /// Of the work that follows the last `take`. That for a request is stopped if the client cancels it. That which
  /// followed no message is stopped by an edit, and by the end of the input.
  std::stop_token cancellation(bool gives_way_to_requests = false);
  /// Whether a message is waiting that changes a text, so that what is known of it is out of date.
  bool has_edits();
  /// Whether the input has ended, and every message has been taken.
  bool is_finished();

 private:
  void read_all();
  void cancel(const Json& id);

  FrameReader frames_;
  std::mutex mutex_;
  std::condition_variable arrival_;
  std::deque<Message> waiting_;
  std::size_t edits_ = 0;
  bool has_ended_ = false;
  std::stop_source work_;
  bool is_idle_ = false;
  bool gives_way_ = false;
  std::optional<Json> request_;
  std::jthread reader_;
};

}  // namespace gfc::lsp
