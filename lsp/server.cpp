#include "lsp/server.h"

#include <set>

#include "lsp/diagnostics.h"
#include "lsp/inbox.h"
#include "lsp/methods.h"
#include "protocol/uri.h"
#include "support/os/process.h"

namespace gfc::lsp {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds time_between_looks{1000};
/// In a very large workspace, looking at the disk still takes no more than this part of the time.
constexpr int rest_per_look = 50;

/// Work on files that are not open gives way to requests, but only so often, or a slow unit might never be done.
/// Work that a language has put off always does.
constexpr int most_false_starts = 16;

enum class MessageType { error = 1, warning = 2 };

/// One thread does all the work, so nothing that it holds needs a lock. It takes the messages in order, and an edit
/// costs only the change to its text. When none is waiting, it brings one unit up to date and looks for messages
/// again. A request has the units that it needs analysed at once.
///
/// The inbox's thread stops work that an edit has superseded, or that the client has cancelled. Nothing is published
/// while an edit is waiting.
class Server {
 public:
  explicit Server(const Options& options) : session_{options}, inbox_(options.input) {}

  bool run() {
    while (is_connected_) {
      const bool is_busy = phase_ == Phase::running && (is_disk_in_doubt_ || session_.workspace.has_work());
      const auto patience = std::chrono::ceil<std::chrono::milliseconds>(next_look_ - Clock::now());
      if (std::optional<Message> message = inbox_.take(is_busy ? std::chrono::milliseconds(0) : patience)) {
        message->id ? handle_request(*message) : handle_notification(*message);
      } else if (inbox_.is_finished()) {
        break;
      } else {
        use_spare_time();
      }
    }
    return phase_ == Phase::shut_down;
  }

 private:
  enum class Phase { starting, running, shut_down };

  void send(Json message) {
    message["jsonrpc"] = "2.0";
    is_connected_ = is_connected_ && write_frame(session_.options.output, json_line(message));
  }

  void tell(const char* method, MessageType type, const std::string& text) {
    send({{"method", method}, {"params", {{"type", type}, {"message", text}}}});
  }

  void use_spare_time() {
    // A routine look at the disk can wait for the diagnostics of what is being typed.
    const bool is_awaited = phase_ == Phase::running && session_.workspace.has_work_for_open_files();
    if (Clock::now() >= next_look_ && !is_awaited) {
      is_connected_ = !parent_ || os::is_running(*parent_);
      is_disk_in_doubt_ = true;
    }
    look_at_disk();
    if (phase_ != Phase::running) return;
    const bool can_wait = !session_.workspace.has_quick_work() ||
                          (!session_.workspace.has_work_for_open_files() && false_starts_ < most_false_starts);
    try {
      session_.workspace.work(inbox_.cancellation(can_wait));
      if (!session_.workspace.has_quick_work()) false_starts_ = 0;
    } catch (const Workspace::Cancelled&) {
      if (can_wait && session_.workspace.has_quick_work()) ++false_starts_;
      return;
    }
    publish();
  }

  /// A client's file watchers only make this come sooner, since some have none, and none sees beyond the workspace.
  void look_at_disk() {
    if (!std::exchange(is_disk_in_doubt_, false)) return;
    const Clock::time_point start = Clock::now();
    session_.workspace.notice_changes_on_disk();
    next_look_ = Clock::now() + std::max<Clock::duration>(time_between_looks, (Clock::now() - start) * rest_per_look);
  }

  void publish() {
    if (phase_ != Phase::running || inbox_.has_edits()) return;
    for (const std::string& failure : session_.workspace.take_failures()) {
      if (shown_failures_.insert(failure).second) tell("window/showMessage", MessageType::warning, "gfc: " + failure);
    }
    for (Json& news : publisher_.take_news(session_))
      send({{"method", "textDocument/publishDiagnostics"}, {"params", std::move(news)}});
  }

  void handle_request(const Message& message) {
    Json reply{{"id", *message.id}};
    const auto fail = [&](Error::Code code, const std::string& why) {
      reply["error"] = {{"code", code}, {"message", why}};
    };
    try {
      Json result = result_of(message);
      reply["result"] = std::move(result);
    } catch (const Error& error) {
      fail(error.code, error.what());
    } catch (const Workspace::Cancelled&) {
      fail(Error::cancelled, "cancelled");
    } catch (const Failure& failure) {
      fail(Error::failed, failure.what());
    } catch (const Json::exception& error) {
      const std::string_view why = error.what();
      fail(Error::invalid_parameters,
           formatted("these are not the method's parameters:{}", why.substr(why.find(']') + 1)));
    } catch (const std::exception& error) {
      fail(Error::internal, error.what());
    }
    if (message.method != "initialize") publish();
    send(std::move(reply));
  }

  Json result_of(const Message& message) {
    if (message.fault) throw Error(*message.fault);
    if (phase_ == Phase::starting && message.method != "initialize")
      throw Error(Error::not_initialized, "the first request is `initialize`");
    if (phase_ == Phase::starting) return initialize(message.parameters);
    if (phase_ == Phase::shut_down) throw Error(Error::invalid_request, "only `exit` can follow `shutdown`");
    if (message.method == "initialize") throw Error(Error::invalid_request, "`initialize` comes only once");
    if (message.method == "shutdown") {
      phase_ = Phase::shut_down;
      return nullptr;
    }
    look_at_disk();
    Request request{session_, message.parameters, inbox_.cancellation()};
    Json result = answer(message.method, request);
    if (request.cancellation.stop_requested()) throw Workspace::Cancelled();
    return result;
  }

  Json initialize(const Json& parameters) {
    session_.client = Client(look_up(parameters, "/capabilities"));
    session_.units = session_.client.position_encoding().first;
    // A client in another container names a process that cannot be seen from here.
    if (const Json& parent = look_up(parameters, "/processId");
        parent.is_number_unsigned() && parent > 0 && parent <= INT32_MAX && os::is_running(parent))
      parent_ = parent;
    const Json& folders = look_up(parameters, "/workspaceFolders");
    for (const Path& folder : paths_of(folders)) session_.workspace.add_folder(folder);
    if (!folders.is_array() || folders.empty()) {
      const Json &uri = look_up(parameters, "/rootUri"), &name = look_up(parameters, "/rootPath");
      const std::string root = uri.is_string()    ? uri.get<std::string>()
                               : name.is_string() ? uri_of(name.get<std::string>())
                                                  : "";
      if (const std::optional<Path> folder = path_in(root)) session_.workspace.add_folder(*folder);
    }
    phase_ = Phase::running;
    return capabilities_for(session_);
  }

  static std::vector<Path> paths_of(const Json& folders) {
    std::vector<Path> paths;
    for (const Json& folder : folders) {
      if (std::optional<Path> path = path_in(folder.at("uri").get<std::string>())) paths.push_back(std::move(*path));
    }
    return paths;
  }

  void handle_notification(const Message& message) {
    if (message.method == "exit") is_connected_ = false;
    if (phase_ != Phase::running) return;
    try {
      obey(message.method, message.parameters);
    } catch (const std::exception& error) {
      tell("window/logMessage", MessageType::error,
           formatted("`{}` was ignored: {}", excerpt(message.method), error.what()));
    }
    if (!session_.workspace.has_quick_work() && !is_disk_in_doubt_) publish();
  }

  void obey(const std::string& method, const Json& parameters) {
    if (method == "textDocument/didOpen") {
      session_.documents.open(parameters);
    } else if (method == "textDocument/didChange") {
      session_.documents.change(parameters, session_.units);
    } else if (method == "textDocument/didClose") {
      session_.documents.close(parameters);
    } else if (method == "workspace/didChangeWorkspaceFolders") {
      for (const Path& folder : paths_of(look_up(parameters, "/event/removed")))
        session_.workspace.remove_folder(folder);
      for (const Path& folder : paths_of(look_up(parameters, "/event/added"))) session_.workspace.add_folder(folder);
    } else if (method == "textDocument/didSave" || method.starts_with("workspace/did")) {
      is_disk_in_doubt_ = true;
    } else if (method == "initialized" && session_.client.can("/workspace/didChangeWatchedFiles/dynamicRegistration")) {
      // Any file may be an asset.
      const Json watchers{{"id", "files"},
                          {"method", "workspace/didChangeWatchedFiles"},
                          {"registerOptions", {{"watchers", Json::array({{{"globPattern", "**/*"}}})}}}};
      send({{"id", "watch"},
            {"method", "client/registerCapability"},
            {"params", {{"registrations", Json::array({watchers})}}}});
    }
  }

  Session session_;
  Publisher publisher_;
  Inbox inbox_;
  Phase phase_ = Phase::starting;
  bool is_connected_ = true;
  std::optional<pid_t> parent_;
  bool is_disk_in_doubt_ = false;
  int false_starts_ = 0;
  Clock::time_point next_look_ = Clock::now() + time_between_looks;
  std::set<std::string> shown_failures_;
};

}  // namespace

bool serve(const Options& options) { return Server(options).run(); }

}  // namespace gfc::lsp
