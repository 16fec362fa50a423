#include "lsp/features.h"
#include "project/formatting.h"
#include "project/renaming.h"

namespace gfc::lsp {

Json prepare_rename(FileRequest& request) {
  const std::span<const Occurrence> occurrences = request.index.in(request.file).occurrences_at(request.cursor().begin);
  if (occurrences.empty()) return nullptr;
  for (const Occurrence& occurrence : occurrences) require_renamable(request.index[occurrence.symbol]);
  const Span name = occurrences.front().span;
  return {{"range", request.out.range(name)}, {"placeholder", name.text()}};
}

Json rename(FileRequest& request) {
  const std::span<const Occurrence> occurrences = request.index.in(request.file).occurrences_at(request.cursor().begin);
  const Span name = occurrences.empty() ? request.cursor() : occurrences.front().span;
  return request.out.workspace_edit(
      gfc::rename(request.session.workspace, name, request.parameters.at("newName"), request.cancellation));
}

Json format(FileRequest& request) {
  const Span selection = request.selection();
  const bool is_whole = !request.parameters.contains("range");
  Json edits = Json::array();
  for (const Edit& edit : formatting_of(request.file).edits) {
    // A selection takes in the indentation of its first line.
    const std::uint32_t from = request.file.line(selection.start().line).begin;
    if (is_whole || (edit.span.begin >= from && edit.span.begin < selection.end))
      edits.push_back(request.out.text_edit(edit));
  }
  return edits;
}

}  // namespace gfc::lsp
