#include <algorithm>
#include <ranges>
#include <set>

#include "core/brackets.h"
#include "lsp/features.h"
#include "lsp/kinds.h"
#include "lsp/matching.h"

namespace gfc::lsp {
namespace {

constexpr std::size_t most_workspace_symbols = 1000;
constexpr int variable_kind = 13;
/// Only stray braces nest headings further.
constexpr int deepest_outline = 8;

bool holds(Span outer, Span inner) { return outer.begin <= inner.begin && inner.end <= outer.end; }

/// The protocol has no empty names.
std::string name_of(const Heading& heading) {
  return trimmed(heading.name).empty() ? quote(heading.name) : heading.name;
}

int kind_of(const Heading& heading, const Client& client, std::string_view kinds_taken) {
  const int kind = kinds_of(heading.kind).symbol;
  return kind <= last_basic_kind || client.has(kinds_taken) ? kind : variable_kind;
}

/// Calls `visit` with each heading and the innermost around it, or null.
void for_each_heading(const FileIndex& file, const auto& visit) {
  std::vector<const Heading*> around;
  for (const Heading& heading : file.headings) {
    while (!around.empty() && !holds(around.back()->extent, heading.extent)) around.pop_back();
    visit(heading, around.empty() ? nullptr : around.back());
    around.push_back(&heading);
  }
}

Json flat_symbol(const Heading& heading, const Heading* parent, int kind, Translator& out) {
  Json symbol{{"name", name_of(heading)}, {"kind", kind}, {"location", out.location(heading.span)}};
  if (parent != nullptr) symbol["containerName"] = name_of(*parent);
  return symbol;
}

/// Takes the first of the headings, and all that it holds.
Json take_tree(std::span<const Heading>& headings, FileRequest& request, int depth = 0) {
  const Heading& heading = headings.front();
  headings = headings.subspan(1);
  Json symbol{{"name", name_of(heading)},
              {"kind", kind_of(heading, request.session.client, "/textDocument/documentSymbol/symbolKind/valueSet")},
              {"range", request.out.range(heading.extent)},
              {"selectionRange", request.out.range(heading.span)}};
  if (!heading.detail.empty()) symbol["detail"] = heading.detail;
  while (depth < deepest_outline && !headings.empty() && holds(heading.extent, headings.front().extent)) {
    Json child = take_tree(headings, request, depth + 1);
    symbol["children"].push_back(std::move(child));
  }
  return symbol;
}

/// Comments that have their lines to themselves, joined where they follow each other.
std::vector<Span> comment_runs(TokenRun tokens) {
  std::vector<Span> runs;
  std::uint32_t last_line = 0;
  for (const Token& token : tokens) {
    if (token.kind == Token::Kind::line_end) continue;
    const SourceFile& file = *token.span.file;
    const std::uint32_t line = file.line_of(token.span.begin);
    const bool starts_line = std::exchange(last_line, file.line_of(token.span.end)) != line;
    if (token.kind != Token::Kind::comment || !starts_line) continue;
    if (runs.empty() || file.line_of(runs.back().end) + 1 != line) runs.push_back(token.span);
    runs.back().end = token.span.end;
  }
  return runs;
}

}  // namespace

Json outline(FileRequest& request) {
  const Client& client = request.session.client;
  const FileIndex& file = request.index.in(request.file);
  Json symbols = Json::array();
  if (client.can("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport")) {
    for (std::span<const Heading> rest = file.headings; !rest.empty();) symbols.push_back(take_tree(rest, request));
    return symbols;
  }
  for_each_heading(file, [&](const Heading& heading, const Heading* parent) {
    const int kind = kind_of(heading, client, "/textDocument/documentSymbol/symbolKind/valueSet");
    symbols.push_back(flat_symbol(heading, parent, kind, request.out));
  });
  return symbols;
}

Json workspace_symbols(Request& request) {
  const std::string query = request.parameters.at("query");
  std::multimap<int, std::pair<const Heading*, const Heading*>> found;
  std::set<const SourceFile*> searched;
  for (const Workspace::Unit* unit : request.session.workspace.all_units(request.cancellation)) {
    for (const auto& [file, lists] : unit->index.files()) {
      if (lists.headings.empty() || !searched.insert(file).second) continue;
      for_each_heading(lists, [&](const Heading& heading, const Heading* parent) {
        const bool is_named =
            heading.kind != SymbolKind::section && heading.kind != SymbolKind::step && heading.kind != SymbolKind::key;
        if (const auto rank = is_named ? misfit(heading.name, query) : std::nullopt)
          found.emplace(*rank, std::pair(&heading, parent));
      });
    }
  }
  Json symbols = Json::array();
  for (const auto& [heading, parent] : found | std::views::values | std::views::take(most_workspace_symbols)) {
    const int kind = kind_of(*heading, request.session.client, "/workspace/symbol/symbolKind/valueSet");
    symbols.push_back(flat_symbol(*heading, parent, kind, request.out));
  }
  return symbols;
}

Json folding_ranges(FileRequest& request) {
  const Positions& positions = request.out.positions(request.file);
  std::map<std::uint32_t, Json> by_first_line;
  const auto fold = [&](Span span, bool is_comment) {
    const std::uint32_t first = positions.position_of(span.begin).line;
    std::uint32_t last = positions.position_of(span.end).line;
    if (last == first) return;
    // A line that starts with the closing bracket stays in sight.
    const std::string_view last_line = span.text().substr(positions.offset_of({last, 0}) - span.begin);
    if (!is_comment && trimmed(last_line).size() == 1 && last_line.find_first_of(")]}") != std::string_view::npos)
      --last;
    if (last == first) return;
    Json& range = by_first_line[first];
    if (range.is_null() || range["endLine"] < last) range = {{"startLine", first}, {"endLine", last}};
    if (is_comment) range["kind"] = "comment";
  };
  const Tokens tokens = request.language.tokens(request.file);
  const Brackets brackets(tokens);
  for (const Heading& heading : request.index.in(request.file).headings) fold(heading.extent, false);
  for (const Span pair : brackets.pairs()) fold(pair, false);
  for (const Span run : comment_runs(tokens)) fold(run, true);
  Json ranges = Json::array();
  const std::size_t most = request.session.client.limit("/textDocument/foldingRange/rangeLimit");
  for (auto& [first, range] : by_first_line) {
    if (ranges.size() < most) ranges.push_back(std::move(range));
  }
  return ranges;
}

}  // namespace gfc::lsp
