#pragma once

#include "core/tokens.h"
#include "syntax/antlr_scanner.h"

namespace gfc::antlr {

/// Tells the kinds of token by their spellings, and by the names that all our grammars give them.
Tokens tokens_from(LexerTable& lexer, Span text);

template <typename Lexer>
Tokens lex(Span text) {
  return tokens_from(LexerTable::of<Lexer>(), text);
}

}  // namespace gfc::antlr
