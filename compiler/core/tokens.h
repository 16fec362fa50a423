#pragma once

#include <span>
#include <vector>

#include "core/source.h"

namespace gfc {

/// What a grammar's lexer makes of a piece of text. Only white space lies between tokens.
struct Token {
  /// A keyword is a word that the grammar spells out, even where it is used as a name. A string or a comment may be
  /// unclosed. There are line ends only where the grammar cares for them.
  enum class Kind { word, keyword, number, string, punctuation, comment, line_end };

  Kind kind;
  Span span;

  std::string_view text() const { return span.text(); }
  bool is_name() const { return kind == Kind::word || kind == Kind::keyword; }
  /// Whether it is this keyword or punctuation, as spelled.
  bool is(std::string_view spelling) const {
    return (kind == Kind::keyword || kind == Kind::punctuation) && text() == spelling;
  }
};

using Tokens = std::vector<Token>;
using TokenRun = std::span<const Token>;

}  // namespace gfc
