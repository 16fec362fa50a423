#pragma once

#include <map>

#include "lsp/client.h"
#include "lsp/documents.h"
#include "lsp/server.h"

namespace gfc::lsp {

/// All that lasts from message to message.
struct Session {
  const Options& options;
  Client client;
  Units units = Units::utf16;
  Workspace workspace;
  Documents documents{workspace};
};

/// Puts spans in the protocol's terms. It must not outlive a change to the workspace.
class Translator {
 public:
  explicit Translator(const Session& session) : session_(session) {}

  Positions& positions(const SourceFile& file);
  Json position(const SourceFile& file, std::uint32_t offset);
  Json range(Span span);
  Span span(const SourceFile& file, const Json& range);
  std::string uri(const SourceFile& file) const;
  Json location(Span span) { return {{"uri", uri(*span.file)}, {"range", range(span)}}; }
  Json text_edit(const Edit& edit) { return {{"range", range(edit.span)}, {"newText", edit.text}}; }
  Json workspace_edit(const std::vector<Edit>& edits);

 private:
  const Session& session_;
  std::map<const SourceFile*, Positions> positions_;
};

/// A request about the whole workspace.
struct Request {
  Session& session;
  const Json& parameters;
  std::stop_token cancellation;
  Translator out{session};
};

/// A request about one of our files.
struct FileRequest : Request {
  const SourceFile& file;
  const Language& language;
  const Index& index;

  /// The empty span at its `position`.
  Span cursor();
  /// Of the name there.
  std::span<const Occurrence> occurrences();
  /// Its `range`, or the whole file if it has none.
  Span selection();
};

}  // namespace gfc::lsp
