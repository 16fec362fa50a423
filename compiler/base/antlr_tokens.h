#pragma once

#include "base/antlr_streams.h"
#include "base/tokens.h"

namespace gfc::antlr {

/// Tells the kinds of token by their spellings, and by the names that all our grammars give them.
Tokens tokens_from(antlr4::Lexer& lexer, const SourceFile& file);

template <typename Lexer>
Tokens lex(Span text) {
  TextStream characters(text);
  Lexer lexer(&characters);
  return tokens_from(lexer, *text.file);
}

}  // namespace gfc::antlr
