#include "lsp/session.h"

#include "lsp/pages.h"
#include "protocol/uri.h"

namespace gfc::lsp {

Positions& Translator::positions(const SourceFile& file) {
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  if (const auto known = positions_.find(&file); known != positions_.end()) return known->second;
  // An editor drops the mark when it reads a file, so it has one only if it has sent one.
  const auto buffer = session_.workspace.buffers().find(file.path());
  const bool has_mark = buffer != session_.workspace.buffers().end() && buffer->second.starts_with(mark);
  return positions_.try_emplace(&file, file.text(), session_.units, has_mark ? mark : "").first->second;
}

Json Translator::position(const SourceFile& file, std::uint32_t offset) {
  const auto [line, character] = positions(file).position_of(offset);
  return {{"line", line}, {"character", character}};
}

Json Translator::range(Span span) {
  return {{"start", position(*span.file, span.begin)}, {"end", position(*span.file, span.end)}};
}

Span Translator::span(const SourceFile& file, const Json& range) {
  const std::uint32_t begin = positions(file).offset_of(position_in(range.at("start")));
  return {&file, begin, std::max(begin, positions(file).offset_of(position_in(range.at("end"))))};
}

std::string Translator::uri(const SourceFile& file) const {
  if (!is_built_in(file.path())) return session_.documents.uri_for(file.path());
  return uri_of(page_for(file.path(), file.text()).value_or("/" / file.path()));
}

Json Translator::workspace_edit(const std::vector<Edit>& edits) {
  const bool has_versions = session_.client.can("/workspace/workspaceEdit/documentChanges");
  Json changes = has_versions ? Json::array() : Json::object();
  const SourceFile* previous = nullptr;
  for (const Edit& edit : edits) {
    const SourceFile& file = *edit.span.file;
    if (std::exchange(previous, &file) != &file && has_versions) {
      const Documents::Document* open = session_.documents.find(file.path());
      changes.push_back(
          {{"textDocument", {{"uri", uri(file)}, {"version", open != nullptr ? Json(open->version) : Json()}}}});
    }
    (has_versions ? changes.back()["edits"] : changes[uri(file)]).push_back(text_edit(edit));
  }
  return {{has_versions ? "documentChanges" : "changes", std::move(changes)}};
}

Span FileRequest::cursor() {
  const std::uint32_t offset = out.positions(file).offset_of(position_in(parameters.at("position")));
  return {&file, offset, offset};
}

std::span<const Occurrence> FileRequest::occurrences() { return index.in(file).occurrences_at(cursor().begin); }

Span FileRequest::selection() {
  return parameters.contains("range") ? out.span(file, parameters["range"]) : file.whole();
}

}  // namespace gfc::lsp
