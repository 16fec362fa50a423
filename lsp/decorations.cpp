#include <algorithm>

#include "lsp/features.h"
#include "lsp/kinds.h"

namespace gfc::lsp {
namespace {

struct Coloured {
  Span span;
  std::string_view type;
  /// Bits, in the order of the legend.
  std::uint32_t modifiers = 0;
};

Coloured coloured(const Occurrence& occurrence, const Symbol& symbol) {
  const bool is_built_in =
      symbol.declaration.file == nullptr &&
      (symbol.kind == SymbolKind::function || symbol.kind == SymbolKind::type || symbol.kind == SymbolKind::constant);
  return {occurrence.span, kinds_of(symbol.kind).token_type,
          (occurrence.role == Occurrence::Role::declaration ? 1U : 0U) |
              (symbol.kind == SymbolKind::constant ? 2U : 0U) | (is_built_in ? 4U : 0U)};
}

/// Empty for a token that has no colour of its own.
std::string_view type_of(const Token& token) {
  switch (token.kind) {
    case Token::Kind::keyword: return "keyword";
    case Token::Kind::comment: return "comment";
    case Token::Kind::string: return "string";
    case Token::Kind::number: return "number";
    case Token::Kind::word: return parse_number(token.text()) ? "number" : "";
    default: return "";
  }
}

/// The tokens are there for editors that have no grammar of ours. What the index knows of a name wins over them.
std::vector<Coloured> colours_in(const FileRequest& request) {
  std::vector<Coloured> all;
  for (const Occurrence& occurrence : request.index.in(request.file).occurrences)
    all.push_back(coloured(occurrence, request.index[occurrence.symbol]));
  for (const Token& token : request.language.tokens(request.file)) {
    if (const std::string_view type = type_of(token); !type.empty()) all.push_back({token.span, type});
  }
  std::ranges::stable_sort(all, {}, [](const Coloured& each) { return each.span.begin; });
  return all;
}

bool touches(Span one, Span other) { return one.begin <= other.end && other.begin <= one.end; }

}  // namespace

Json semantic_tokens(FileRequest& request) {
  const Positions& positions = request.out.positions(request.file);
  const Span selection = request.selection();
  std::vector<std::uint32_t> data;
  Position previous{0, 0};
  std::uint32_t coloured_up_to = 0;
  for (const auto& [span, type, modifiers] : colours_in(request)) {
    if (span.begin < coloured_up_to || !touches(span, selection)) continue;
    coloured_up_to = span.end;
    // Not every client takes a token of several lines.
    for (std::uint32_t begin = span.begin; begin < span.end;) {
      const Position start = positions.position_of(begin);
      const std::uint32_t length =
          positions.position_of(std::min(span.end, positions.end_of(start.line))).character - start.character;
      begin = positions.offset_of({start.line + 1, 0});
      if (length == 0) continue;
      data.insert(
          data.end(),
          {start.line - previous.line, start.character - (start.line == previous.line ? previous.character : 0), length,
           static_cast<std::uint32_t>(std::ranges::find(token_types, type) - token_types.begin()), modifiers});
      previous = start;
    }
  }
  return {{"data", data}};
}

Json inlay_hints(FileRequest& request) {
  const Span selection = request.selection();
  Json hints = Json::array();
  for (const Hint& hint : request.index.in(request.file).hints) {
    const bool is_type = hint.kind == Hint::Kind::type;
    const Span place = is_type ? hint.span.at_end() : hint.span.at_start();
    if (!touches(place, selection)) continue;
    hints.push_back({{"position", request.out.position(request.file, place.begin)},
                     {"label", is_type ? ": " + hint.label : hint.label + ":"},
                     {"kind", is_type ? 1 : 2},
                     {"paddingRight", !is_type}});
  }
  return hints;
}

}  // namespace gfc::lsp
