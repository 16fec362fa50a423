#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "protocol/framing.h"
#include "support/json.h"

namespace gfc::dap {

/// What the client has sent.
struct Request {
  /// Absent for a message that is too broken to be answered.
  std::optional<std::int32_t> seq;
  std::string command;
  Json arguments;
  /// What is wrong with the message, if anything.
  std::string fault;
};

/// The messages to and from the client. It reads on a thread of its own, so that a running program can see that a
/// request is waiting. Its functions are all for one other thread.
class Connection {
 public:
  Connection(int input, int output);
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection();

  /// Waits for the oldest request. Gives nothing once the client is gone.
  std::optional<Request> take();
  /// Whether `take` would return at once.
  bool has_news();
  /// Whether the client is gone, or a request is waiting that would stop the program.
  bool is_asked_to_stop();

  /// A null body is left out.
  void respond(const Request& request, Json body = {});
  /// `details` is the protocol's `Message`, or null.
  void refuse(const Request& request, const std::string& message, Json details = {});
  void announce(std::string_view event, Json body = {});
  /// Sends an `output` event. The text has its line end, and `place` has any further members.
  void print(std::string_view category, const std::string& text, Json place = Json::object());

 private:
  void read_all();
  void send(Json message);

  FrameReader frames_;
  int output_;
  std::int32_t last_seq_ = 0;
  bool is_heard_ = true;

  std::mutex mutex_;
  std::condition_variable arrival_;
  std::deque<Request> waiting_;
  bool has_ended_ = false;
  std::jthread reader_;
};

}  // namespace gfc::dap
