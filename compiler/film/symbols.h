#pragma once

#include <unordered_map>

#include "base/index.h"
#include "film/lines.h"
#include "film/syntax.h"

namespace gfc::film {

/// Indexes a film's files. A symbol for a tag has its kind's noun as its group.
class Indexer {
 public:
  /// The records are those of the drawing, or else of the text itself.
  Indexer(const Records& declared, Index& index);

  /// `axi` tells which disks the drawing's references number.
  void add_drawing(const Drawing& drawing, const Records& axi);
  void add_text(TokenRun tokens, Dialect dialect);

 private:
  Symbol* find(const std::string& tag);
  void use_tag(const Tag& tag);
  void add_value(const FormedLine& line, Span value, const Slot& slot);
  void outline(const std::vector<FormedLine>& lines);

  Index& index_;
  std::unordered_map<std::string, SymbolId> tags_;
};

}  // namespace gfc::film
