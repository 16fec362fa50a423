#include "lsp/inbox.h"

namespace gfc::lsp {
namespace {

bool is_edit(const Message& message) {
  const std::string& method = message.method;
  return !message.id &&
         (method == "textDocument/didOpen" || method == "textDocument/didChange" || method == "textDocument/didClose");
}

}  // namespace

Inbox::Inbox(int input) : frames_(input), reader_([this] { read_all(); }) {}

Inbox::~Inbox() { frames_.interrupt(); }

void Inbox::read_all() {
  while (const auto frame = frames_.next()) {
    Message message =
        frame->fault.empty() ? read_message(frame->content) : faulty_message(Error::not_json, frame->fault);
    const std::scoped_lock lock(mutex_);
    if (message.method == "$/cancelRequest" && !message.id) {
      cancel(look_up(message.parameters, "/id"));
      continue;
    }
    if (is_edit(message)) ++edits_;
    const bool is_urgent = is_edit(message) || message.method == "shutdown" || message.method == "exit";
    if (is_idle_ && (is_urgent || (message.id && gives_way_))) work_.request_stop();
    waiting_.push_back(std::move(message));
    arrival_.notify_one();
  }
  const std::scoped_lock lock(mutex_);
  has_ended_ = true;
  if (is_idle_) work_.request_stop();
  arrival_.notify_one();
}

void Inbox::cancel(const Json& id) {
  if (request_ && *request_ == id) work_.request_stop();
  for (Message& message : waiting_) {
    if (message.id && *message.id == id && !message.fault) message.fault = Error(Error::cancelled, "cancelled");
  }
}

std::optional<Message> Inbox::take(std::chrono::milliseconds patience) {
  std::unique_lock lock(mutex_);
  if (patience.count() > 0) arrival_.wait_for(lock, patience, [this] { return has_ended_ || !waiting_.empty(); });
  work_ = {};
  gives_way_ = false;
  request_.reset();
  is_idle_ = waiting_.empty();
  if (is_idle_) return std::nullopt;
  Message message = std::move(waiting_.front());
  waiting_.pop_front();
  request_ = message.id;
  if (is_edit(message)) --edits_;
  return message;
}

std::stop_token Inbox::cancellation(bool gives_way_to_requests) {
  const std::scoped_lock lock(mutex_);
  gives_way_ = gives_way_to_requests;
  return work_.get_token();
}

bool Inbox::has_edits() {
  const std::scoped_lock lock(mutex_);
  return edits_ != 0;
}

bool Inbox::is_finished() {
  const std::scoped_lock lock(mutex_);
  return has_ended_ && waiting_.empty();
}

}  // namespace gfc::lsp
