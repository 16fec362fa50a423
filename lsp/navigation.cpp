#include <algorithm>
#include <set>

#include "core/markdown.h"
#include "ide/references.h"
#include "lsp/features.h"

namespace gfc::lsp {
namespace {

using Role = Occurrence::Role;

constexpr std::size_t most_symbols_shown = 4;

/// Its language's id, for an editor to colour a signature by.
std::string language_id(const FileRequest& request) {
  const Documents::Document* open = request.session.documents.find(request.file.path());
  const bool is_plain =
      open != nullptr && open->language.find_first_not_of("abcdefghijklmnopqrstuvwxyz-") == std::string::npos;
  return is_plain ? open->language : "";
}

std::string uri_of_target(const Symbol& symbol, FileRequest& request) {
  for (const auto& [file, lists] : request.index.files()) {
    if (is_built_in(symbol.target) && file->path() == symbol.target) return request.out.uri(*file);
  }
  return request.session.documents.uri_for(symbol.target);
}

}  // namespace

Json hover(FileRequest& request) {
  constexpr std::string_view formats = "/textDocument/hover/contentFormat";
  const bool has_markdown = request.session.client.lists(formats, "markdown");
  const std::span<const Occurrence> occurrences = request.occurrences();
  std::vector<std::string> paragraphs;
  std::set<std::string_view> shown;
  for (const Occurrence& occurrence : occurrences) {
    const Symbol& symbol = request.index[occurrence.symbol];
    if (occurrence.role == Role::tie || shown.size() == most_symbols_shown || !shown.insert(symbol.signature).second)
      continue;
    paragraphs.push_back(has_markdown ? markdown::code_block(symbol.signature, language_id(request))
                                      : markdown::text(symbol.signature));
    if (!symbol.documentation.empty()) paragraphs.push_back(symbol.documentation);
  }
  const std::uint32_t offset = request.cursor().begin;
  const bool is_on_text =
      offset < request.file.text().size() && static_cast<unsigned char>(request.file.text()[offset]) > ' ';
  const Note* note = request.index.in(request.file).note_at(offset);
  if (note != nullptr && (is_on_text || !paragraphs.empty())) paragraphs.push_back(note->text);
  if (paragraphs.empty()) return nullptr;
  Json answer{{"contents", request.session.client.markup(formats, joined(paragraphs, "\n\n"))}};
  if (!occurrences.empty()) answer["range"] = request.out.range(occurrences.front().span);
  return answer;
}

Json definition(FileRequest& request) {
  const std::span<const Occurrence> occurrences = request.occurrences();
  // From a declaration, it leads on to what that replaces, or to the file that it names.
  const bool leads_on =
      std::ranges::any_of(occurrences, [](const auto& each) { return each.role != Role::declaration; });
  Json places = Json::array();
  std::set<SymbolId> meant;
  for (const Occurrence& occurrence : occurrences) {
    const Symbol& symbol = request.index[occurrence.symbol];
    if (!symbol.target.empty()) {
      const Json start{{"line", 0}, {"character", 0}};
      places.push_back({{"uri", uri_of_target(symbol, request)}, {"range", {{"start", start}, {"end", start}}}});
    } else if (!leads_on || occurrence.role != Role::declaration) {
      meant.insert(occurrence.symbol);
    }
  }
  for (const SymbolId symbol : meant) {
    const SourceFile* home = request.index[symbol].declaration.file;
    if (home == nullptr) continue;
    for (const Occurrence& each : request.index.in(*home).occurrences) {
      if (each.symbol == symbol && each.role == Role::declaration) places.push_back(request.out.location(each.span));
    }
  }
  return places;
}

Json references(FileRequest& request) {
  Json places = Json::array();
  const std::span<const Occurrence> occurrences = request.occurrences();
  if (occurrences.empty()) return places;
  const bool wants_declarations = look_up(request.parameters, "/context/includeDeclaration") != false;
  const auto indices = Workspace::indices_of(request.session.workspace.all_units(request.cancellation));
  for (const Reference& place : find_references(indices, occurrences.front().span).places) {
    if (wants_declarations || !place.is_declaration) places.push_back(request.out.location(place.span));
  }
  return places;
}

Json highlights(FileRequest& request) {
  constexpr int read = 2, write = 3;
  Json places = Json::array();
  const std::span<const Occurrence> occurrences = request.occurrences();
  if (occurrences.empty() || request.index[occurrences.front().symbol].kind == SymbolKind::keyword) return places;
  for (const Reference& place : find_references(std::array{&request.index}, occurrences.front().span).places) {
    if (place.span.file == &request.file)
      places.push_back({{"range", request.out.range(place.span)}, {"kind", place.is_declaration ? write : read}});
  }
  return places;
}

Json links(FileRequest& request) {
  Json all = Json::array();
  for (const Occurrence& occurrence : request.index.in(request.file).occurrences) {
    if (const Symbol& symbol = request.index[occurrence.symbol]; !symbol.target.empty())
      all.push_back({{"range", request.out.range(occurrence.span)}, {"target", uri_of_target(symbol, request)}});
  }
  return all;
}

}  // namespace gfc::lsp
