#include "dap/connection.h"

#include <algorithm>

#include "dap/fields.h"
#include "protocol/message_json.h"
#include "support/failure.h"

namespace gfc::dap {
namespace {

Request request_in(const FrameReader::Frame& frame) {
  if (!frame.fault.empty()) return {.fault = frame.fault};
  MessageJson message = read_message_json(frame.content);
  if (!message.fault.empty()) return {.fault = message.fault};
  Request request;
  try {
    const Fields fields(message.object);
    request.seq = fields.required_number("seq");
    request.command = fields.required_text("command");
    if (fields.required_text("type") != "request") throw Failure("`type` must be \"request\"");
    request.arguments = std::move(message.object["arguments"]);
  } catch (const Failure& failure) {
    request.fault = failure.what();
  }
  return request;
}

bool stops_the_program(const Request& request) {
  const std::string& command = request.command;
  return request.fault.empty() && (command == "pause" || command == "terminate" || command == "disconnect");
}

Json response_to(const Request& request, bool is_success) {
  return {{"type", "response"}, {"request_seq", *request.seq}, {"command", request.command}, {"success", is_success}};
}

}  // namespace

Connection::Connection(int input, int output) : frames_(input), output_(output), reader_([this] { read_all(); }) {}

Connection::~Connection() { frames_.interrupt(); }

void Connection::read_all() {
  for (bool goes_on = true; goes_on;) {
    const std::optional<FrameReader::Frame> frame = frames_.next();
    goes_on = frame.has_value();
    Request request = frame ? request_in(*frame) : Request();
    const std::scoped_lock lock(mutex_);
    if (frame) waiting_.push_back(std::move(request));
    has_ended_ = !frame;
    arrival_.notify_one();
  }
}

std::optional<Request> Connection::take() {
  if (!is_heard_) return std::nullopt;
  std::unique_lock lock(mutex_);
  arrival_.wait(lock, [this] { return has_ended_ || !waiting_.empty(); });
  if (waiting_.empty()) return std::nullopt;
  Request oldest = std::move(waiting_.front());
  waiting_.pop_front();
  return oldest;
}

bool Connection::has_news() {
  const std::scoped_lock lock(mutex_);
  return !is_heard_ || has_ended_ || !waiting_.empty();
}

bool Connection::is_asked_to_stop() {
  const std::scoped_lock lock(mutex_);
  return !is_heard_ || has_ended_ || std::ranges::any_of(waiting_, stops_the_program);
}

void Connection::send(Json message) {
  last_seq_ = last_seq_ % INT32_MAX + 1;
  message["seq"] = last_seq_;
  is_heard_ = is_heard_ && write_frame(output_, json_line(message));
}

void Connection::respond(const Request& request, Json body) {
  Json response = response_to(request, true);
  if (!body.is_null()) response["body"] = std::move(body);
  send(std::move(response));
}

void Connection::refuse(const Request& request, const std::string& message, Json details) {
  if (!request.seq) return print("console", formatted("A message was ignored: {}.\n", message));
  Json response = response_to(request, false);
  response["message"] = message;
  response["body"] = Json::object();
  if (!details.is_null()) response["body"]["error"] = std::move(details);
  send(std::move(response));
}

void Connection::announce(std::string_view event, Json body) {
  Json message{{"type", "event"}, {"event", event}};
  if (!body.is_null()) message["body"] = std::move(body);
  send(std::move(message));
}

void Connection::print(std::string_view category, const std::string& text, Json place) {
  place["category"] = category;
  place["output"] = text;
  announce("output", std::move(place));
}

}  // namespace gfc::dap
