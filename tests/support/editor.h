#pragma once

#include <functional>
#include <map>

#include "support/analysed.h"
#include "support/json.h"

namespace gfc::test {

/// All that VS Code declares of what the server looks for.
Json all_capabilities();

/// A client of a real `gfc lsp`. It shares no code with the server, and names files relative to its folder.
/// It throws if the server is silent for a minute.
class Editor {
 public:
  /// Does not yet initialize it.
  explicit Editor(const Scratch& folder);
  Editor(const Scratch& folder, const Json& declared, const std::vector<std::string>& workspace = {"."});
  Editor(const Editor&) = delete;
  Editor& operator=(const Editor&) = delete;
  ~Editor();

  void send_bytes(std::string_view bytes);
  static std::string framed(const Json& message);
  void notify(const std::string& method, const Json& parameters = Json::object());
  /// The whole reply.
  Json request(const std::string& method, const Json& parameters = Json::object());
  /// Only its result. Throws for an error.
  Json ask(const std::string& method, const Json& parameters);
  /// `method` is without its `textDocument/`.
  Json ask_at(const std::string& method, const std::string& name, std::size_t offset,
              const Json& more = Json::object());
  Json parameters_at(const std::string& name, std::size_t offset, const Json& more = Json::object()) const;
  /// The next message of any kind.
  Json receive();
  Json next_reply();
  void wait_until(const std::function<bool()>& is_so);
  /// Returns once every diagnostic has been published.
  void settle() { ask("workspace/symbol", {{"query", "\x01"}}); }
  /// Closes its input if asked to, and gives its exit status.
  int wait_for_exit(bool hang_up);

  void open(const std::string& name, const std::string& text, const std::string& language = "");
  void replace(const std::string& name, std::size_t begin, std::size_t end, const std::string& text);
  void close(const std::string& name);
  /// Text edits, or a workspace edit. Files that are not open are opened for it.
  void apply(const std::string& name, const Json& edits);
  void apply(const Json& workspace_edit);

  /// A name with a colon is a URI already.
  std::string uri(const std::string& name) const;
  std::string name_of(const std::string& uri) const;
  /// The buffer's, or else the file's as it decodes.
  std::string text_of(const std::string& name) const;
  std::size_t offset_of(const std::string& text, const Json& position) const;
  Json position_of(std::string_view text, std::size_t offset) const;
  /// "file:line:text" for a range in that file. Lines count from 1.
  std::string show(const std::string& uri, const Json& range) const;

  Json capabilities;
  Sources buffers;
  /// By name, for the files that have some.
  std::map<std::string, Json> diagnostics;
  /// Every request and notification from the server.
  std::vector<Json> heard;

 private:
  std::size_t units_in(char byte) const;

  const Scratch& folder_;
  Scratch cache_;
  Started server_;
  std::string unread_;
  bool counts_bytes_ = false;
  int last_id_ = 0;
  int last_version_ = 0;
};

}  // namespace gfc::test
