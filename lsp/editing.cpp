#include <algorithm>

#include "ide/formatting.h"
#include "ide/renaming.h"
#include "lsp/diagnostics.h"
#include "lsp/features.h"

namespace gfc::lsp {

Json code_actions(FileRequest& request) {
  const Client& client = request.session.client;
  Json actions = Json::array();
  const Json& kinds = look_up(request.parameters, "/context/only");
  const bool is_wanted = !kinds.is_array() || std::count(kinds.begin(), kinds.end(), "quickfix") != 0;
  if (!is_wanted || !client.has("/textDocument/codeAction/codeActionLiteralSupport")) return actions;
  const Span selection = request.selection();
  for (const Diagnostic& diagnostic : request.session.workspace.diagnostics_in(request.file.path())) {
    if (diagnostic.span.end < selection.begin || diagnostic.span.begin > selection.end) continue;
    for (const Fix& fix : diagnostic.fixes) {
      const auto is_read_only = [](const Edit& edit) { return is_built_in(edit.span.file->path()); };
      if (std::ranges::any_of(fix.edits, is_read_only)) continue;
      actions.push_back({{"title", fix.title},
                         {"kind", "quickfix"},
                         {"diagnostics", Json::array({json_of(diagnostic, request.session, request.out)})},
                         {"edit", request.out.workspace_edit(fix.edits)}});
      if (&fix == diagnostic.evident_fix() && client.can("/textDocument/codeAction/isPreferredSupport"))
        actions.back()["isPreferred"] = true;
    }
  }
  return actions;
}

Json prepare_rename(FileRequest& request) {
  const std::span<const Occurrence> occurrences = request.occurrences();
  if (occurrences.empty()) return nullptr;
  for (const Occurrence& occurrence : occurrences) require_renamable(request.index[occurrence.symbol]);
  const Span name = occurrences.front().span;
  return {{"range", request.out.range(name)}, {"placeholder", name.text()}};
}

Json rename(FileRequest& request) {
  const std::span<const Occurrence> occurrences = request.occurrences();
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
