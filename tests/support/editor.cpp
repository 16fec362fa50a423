#include "support/editor.h"

#include <algorithm>
#include <csignal>
#include <poll.h>
#include <ranges>
#include <unistd.h>

namespace gfc::test {

Json all_capabilities() {
  return Json::parse(R"({
    "general": {"positionEncodings": ["utf-16"]},
    "workspace": {"workspaceEdit": {"documentChanges": true}, "didChangeWatchedFiles": {"dynamicRegistration": true},
                  "symbol": {"symbolKind": {"valueSet": [1]}}},
    "textDocument": {
      "publishDiagnostics": {"relatedInformation": true, "codeDescriptionSupport": true, "versionSupport": true,
                             "tagSupport": {"valueSet": [1, 2]}},
      "completion": {"completionItem": {"snippetSupport": true, "documentationFormat": ["markdown"]},
                     "completionItemKind": {"valueSet": [1]}},
      "hover": {"contentFormat": ["markdown", "plaintext"]},
      "signatureHelp": {"signatureInformation": {"documentationFormat": ["markdown"], "activeParameterSupport": true,
                                                 "parameterInformation": {"labelOffsetSupport": true}}},
      "documentSymbol": {"hierarchicalDocumentSymbolSupport": true, "symbolKind": {"valueSet": [1]}},
      "codeAction": {"isPreferredSupport": true, "codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}},
      "rename": {"prepareSupport": true}}})");
}

Editor::Editor(const Scratch& folder)
    : folder_(folder),
      server_(start_process({"env", "XDG_CACHE_HOME=" + cache_.path().string(), gfc_program(), "lsp"}, "/")) {
  std::signal(SIGPIPE, SIG_IGN);
}

Editor::Editor(const Scratch& folder, const Json& declared, const std::vector<std::string>& workspace)
    : Editor(folder) {
  Json folders = Json::array();
  for (const std::string& name : workspace) folders.push_back({{"uri", uri(name)}, {"name", name}});
  capabilities =
      ask("initialize",
          {{"processId", getpid()}, {"capabilities", declared}, {"workspaceFolders", folders}})["capabilities"];
  counts_bytes_ = capabilities["positionEncoding"] == "utf-8";
  notify("initialized");
}

Editor::~Editor() {
  if (server_.process == 0) return;
  kill(server_.process, SIGKILL);
  wait_for_exit(true);
}

int Editor::wait_for_exit(bool hang_up) {
  if (hang_up) ::close(server_.input);
  const int status = wait_for(std::exchange(server_.process, 0));
  if (!hang_up) ::close(server_.input);
  ::close(server_.output);
  return status;
}

void Editor::send_bytes(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(server_.input, bytes.data(), bytes.size());
    if (count < 0) throw std::runtime_error("the server is gone");
    bytes.remove_prefix(count);
  }
}

std::string Editor::framed(const Json& message) {
  const std::string content = message.dump();
  return formatted("Content-Length: {}\r\n\r\n{}", content.size(), content);
}

void Editor::notify(const std::string& method, const Json& parameters) {
  send_bytes(framed({{"jsonrpc", "2.0"}, {"method", method}, {"params", parameters}}));
}

Json Editor::receive() {
  constexpr int a_minute = 60'000;
  const auto read_more = [this] {
    pollfd ready{server_.output, POLLIN, 0};
    std::array<char, 65536> chunk;
    const ssize_t count = poll(&ready, 1, a_minute) > 0 ? read(server_.output, chunk.data(), chunk.size()) : 0;
    if (count <= 0) throw std::runtime_error("the server is silent, or gone");
    unread_.append(chunk.data(), count);
  };
  while (unread_.find("\r\n\r\n") == std::string::npos) read_more();
  const std::size_t start = unread_.find("\r\n\r\n") + 4, size = std::stoul(unread_.substr(unread_.find(':') + 1));
  while (unread_.size() < start + size) read_more();
  Json message = Json::parse(unread_.substr(start, size));
  unread_.erase(0, start + size);
  if (message.contains("method")) heard.push_back(message);
  if (message.value("method", "") == "textDocument/publishDiagnostics") {
    const std::string name = name_of(message["params"]["uri"]);
    diagnostics[name] = message["params"]["diagnostics"];
    if (diagnostics[name].empty()) diagnostics.erase(name);
  }
  return message;
}

Json Editor::next_reply() {
  Json message = receive();
  while (message.contains("method")) message = receive();
  return message;
}

void Editor::wait_until(const std::function<bool()>& is_so) {
  while (!is_so()) receive();
}

Json Editor::request(const std::string& method, const Json& parameters) {
  send_bytes(framed({{"jsonrpc", "2.0"}, {"id", ++last_id_}, {"method", method}, {"params", parameters}}));
  Json reply = next_reply();
  if (reply["id"] != last_id_) throw std::runtime_error("this is not the reply: " + reply.dump());
  return reply;
}

Json Editor::ask(const std::string& method, const Json& parameters) {
  Json reply = request(method, parameters);
  if (!reply.contains("result")) throw std::runtime_error(formatted("{} failed: {}", method, reply.dump()));
  return std::move(reply["result"]);
}

Json Editor::parameters_at(const std::string& name, std::size_t offset, const Json& more) const {
  Json parameters{{"textDocument", {{"uri", uri(name)}}}, {"position", position_of(text_of(name), offset)}};
  parameters.update(more);
  return parameters;
}

Json Editor::ask_at(const std::string& method, const std::string& name, std::size_t offset, const Json& more) {
  return ask("textDocument/" + method, parameters_at(name, offset, more));
}

void Editor::open(const std::string& name, const std::string& text, const std::string& language) {
  buffers[name] = text;
  notify(
      "textDocument/didOpen",
      {{"textDocument", {{"uri", uri(name)}, {"languageId", language}, {"version", ++last_version_}, {"text", text}}}});
}

void Editor::replace(const std::string& name, std::size_t begin, std::size_t end, const std::string& text) {
  std::string& buffer = buffers.at(name);
  const Json change{{"range", {{"start", position_of(buffer, begin)}, {"end", position_of(buffer, end)}}},
                    {"text", text}};
  buffer.replace(begin, end - begin, text);
  notify("textDocument/didChange", {{"textDocument", {{"uri", uri(name)}, {"version", ++last_version_}}},
                                    {"contentChanges", Json::array({change})}});
}

void Editor::close(const std::string& name) {
  buffers.erase(name);
  notify("textDocument/didClose", {{"textDocument", {{"uri", uri(name)}}}});
}

void Editor::apply(const std::string& name, const Json& edits) {
  const std::string before = text_of(name);
  if (!buffers.contains(name)) open(name, before);
  std::multimap<std::size_t, const Json*> in_order;
  for (const Json& edit : edits) in_order.emplace(offset_of(before, edit["range"]["start"]), &edit);
  for (const auto& [begin, edit] : std::views::reverse(in_order))
    replace(name, begin, offset_of(before, (*edit)["range"]["end"]), (*edit)["newText"]);
}

void Editor::apply(const Json& workspace_edit) {
  for (const Json& change : workspace_edit.at("documentChanges"))
    apply(name_of(change["textDocument"]["uri"]), change["edits"]);
}

std::string Editor::uri(const std::string& name) const {
  if (name.find(':') != std::string::npos) return name;
  std::string text = "file://";
  // More than is needed, and in lower case, which the server's own URIs are not.
  for (const unsigned char c : (folder_.path() / name).lexically_normal().string())
    text += c == '/' || std::isalnum(c) != 0 ? std::string(1, static_cast<char>(c)) : formatted("%{:02x}", c);
  return text;
}

std::string Editor::name_of(const std::string& uri) const {
  if (!uri.starts_with("file:///")) return uri;
  std::string path;
  for (std::size_t i = std::string_view("file://").size(); i < uri.size(); i += uri[i] == '%' ? 3 : 1)
    path += uri[i] == '%' ? static_cast<char>(std::stoi(uri.substr(i + 1, 2), nullptr, 16)) : uri[i];
  return Path(path).lexically_relative(folder_.path());
}

std::string Editor::text_of(const std::string& name) const {
  return buffers.contains(name) ? buffers.at(name) : decode(folder_.read(name)).text;
}

std::size_t Editor::units_in(char byte) const {
  const auto value = static_cast<unsigned char>(byte);
  return counts_bytes_ ? 1 : value >= 0xF0 ? 2 : value >= 0x80 && value < 0xC0 ? 0 : 1;
}

Json Editor::position_of(std::string_view text, std::size_t offset) const {
  std::size_t line = 0, character = 0;
  for (std::size_t i = 0; i < offset; ++i) {
    const bool ends_line = text[i] == '\n' || (text[i] == '\r' && !text.substr(i).starts_with("\r\n"));
    line += ends_line ? 1 : 0;
    character = ends_line ? 0 : character + units_in(text[i]);
  }
  return {{"line", line}, {"character", character}};
}

std::size_t Editor::offset_of(const std::string& text, const Json& position) const {
  std::size_t offset = 0;
  for (std::size_t line = position["line"]; line > 0; --line) {
    offset = text.find_first_of("\r\n", offset);
    if (offset == std::string::npos) throw std::runtime_error("there is no line for " + position.dump());
    offset += text.compare(offset, 2, "\r\n") == 0 ? 2 : 1;
  }
  for (std::size_t left = position["character"]; left > 0; left -= units_in(text[offset++])) {
    if (offset == text.size() || text[offset] == '\n' || units_in(text[offset]) > left)
      throw std::runtime_error("there is no character for " + position.dump());
  }
  while (offset < text.size() && units_in(text[offset]) == 0) ++offset;
  return offset;
}

std::string Editor::show(const std::string& uri, const Json& range) const {
  const std::string name = name_of(uri), text = text_of(name);
  const std::size_t begin = offset_of(text, range["start"]), end = offset_of(text, range["end"]);
  return formatted("{}:{}:{}", name, range["start"]["line"].get<int>() + 1, text.substr(begin, end - begin));
}

}  // namespace gfc::test
