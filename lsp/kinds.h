#pragma once

#include <array>
#include <string_view>

#include "core/index.h"

namespace gfc::lsp {

/// The legend of semantic tokens. All are the protocol's own.
inline constexpr std::array<std::string_view, 14> token_types{
    "keyword", "comment", "string", "number",   "namespace", "property", "enumMember",
    "type",    "enum",    "class",  "function", "event",     "variable", "parameter"};
inline constexpr std::array<std::string_view, 3> token_modifiers{"declaration", "readonly", "defaultLibrary"};

/// The protocol's numbers and names for one of our kinds of symbol.
struct Kinds {
  int symbol;
  int completion;
  std::string_view token_type;
};

constexpr Kinds kinds_of(SymbolKind kind) {
  switch (kind) {
    case SymbolKind::keyword: return {20, 14, "keyword"};
    case SymbolKind::section: return {3, 9, "namespace"};
    case SymbolKind::step: return {6, 15, "function"};
    case SymbolKind::key: return {7, 10, "property"};
    case SymbolKind::choice: return {22, 20, "enumMember"};
    case SymbolKind::label: return {19, 18, "type"};
    case SymbolKind::file: return {1, 17, "string"};
    case SymbolKind::type: return {23, 22, "type"};
    case SymbolKind::enumeration: return {10, 13, "enum"};
    case SymbolKind::class_: return {5, 7, "class"};
    case SymbolKind::state: return {22, 20, "enumMember"};
    case SymbolKind::function: return {12, 3, "function"};
    case SymbolKind::event:
    case SymbolKind::test: return {24, 23, "event"};
    case SymbolKind::constant: return {14, 21, "variable"};
    case SymbolKind::field: return {8, 5, "property"};
    case SymbolKind::variable: return {13, 6, "variable"};
    case SymbolKind::parameter: return {13, 6, "parameter"};
  }
  return {};
}

/// The kinds up to this, of symbols and of completions, are those that a client takes without saying so.
inline constexpr int last_basic_kind = 18;

}  // namespace gfc::lsp
