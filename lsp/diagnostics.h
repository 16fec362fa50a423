#pragma once

#include <map>
#include <vector>

#include "lsp/session.h"

namespace gfc::lsp {

Json json_of(const Diagnostic& diagnostic, const Session& session, Translator& out);

/// Tells the client of each file's diagnostics when they have changed.
class Publisher {
 public:
  /// Gives the parameters of a notification for each.
  std::vector<Json> take_news(Session& session);

 private:
  struct Published {
    std::string uri;
    Json diagnostics;
  };

  /// Only the files that have some.
  std::map<Path, Published> published_;
};

}  // namespace gfc::lsp
