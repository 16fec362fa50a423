#pragma once

#include <map>

#include "ide/workspace.h"
#include "lsp/message.h"
#include "protocol/positions.h"

namespace gfc::lsp {

Position position_in(const Json& json);

/// Keeps the workspace's buffers in step with the editor's, and knows the URI of each path.
///
/// A document that is no file, or whose language has been chosen by hand, has a made-up path with the extension that
/// its language's id ends in, in a folder of its own.
class Documents {
 public:
  struct Document {
    std::int64_t version;
    std::string language;
  };

  explicit Documents(Workspace& workspace) : workspace_(workspace) {}

  /// These take the parameters of the protocol's notifications.
  void open(const Json& parameters);
  void change(const Json& parameters, Units units);
  void close(const Json& parameters);

  std::optional<Path> path_of(const std::string& uri) const;
  /// As the client has spelled it, if it has.
  std::string uri_for(const Path& path) const;
  /// Null unless it is open.
  const Document* find(const Path& path) const;

 private:
  std::optional<Path> made_up_path(std::string_view language) const;

  Workspace& workspace_;
  std::map<Path, Document> open_;
  std::map<Path, std::string> spellings_;
  /// Of the open documents, by URI.
  std::map<std::string, Path> paths_;
};

}  // namespace gfc::lsp
