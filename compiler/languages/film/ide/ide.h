#pragma once

#include <unordered_map>

#include "core/index.h"
#include "core/parse_context.h"
#include "core/suggestions.h"
#include "languages/film/lines.h"
#include "languages/film/syntax/syntax.h"

namespace gfc::film {

/// Formatting, completion and the index of names for films. The `Language` calls these for an editor.

std::vector<Edit> format_axi(const SourceFile& file, ParseContext& context);
std::vector<Edit> format_mlf(const SourceFile& file, ParseContext& context);

void suggest(const Cursor& cursor, Dialect dialect, Suggestions& suggestions);

/// Indexes a film's files. A symbol for a tag has its kind's noun as its group, and one for a score is a field.
class Indexer {
 public:
  /// The records are those of the drawing, or else of the text itself.
  Indexer(const Records& declared, Index& index);

  /// `axi` tells which disks the drawing's references number.
  void add_drawing(const Drawing& drawing, const Records& axi);
  /// Before any text.
  void add_traits(const Traits& traits, const Settings& settings);
  void add_text(TokenRun tokens, Dialect dialect, Files& files);

 private:
  Symbol* find(const std::string& tag);
  void use_tag(const Tag& tag);
  void add_value(const FormedLine& line, const Token& token, const Slot& slot);
  void outline(const std::vector<FormedLine>& lines);

  Index& index_;
  std::unordered_map<std::string, SymbolId> tags_;
  Traits traits_;
  /// Those of a profile, and then the points.
  std::vector<SymbolId> scores_;
};

}  // namespace gfc::film
