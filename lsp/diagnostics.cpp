#include "lsp/diagnostics.h"

#include "lsp/features.h"
#include "lsp/pages.h"
#include "lsp/uri.h"

namespace gfc::lsp {
namespace {

constexpr int unnecessary_tag = 1;

std::optional<Path> explanation_of(const Code& code, const Options& options) {
  static std::map<const Code*, std::optional<Path>> pages;
  const auto [page, is_new] = pages.try_emplace(&code);
  if (is_new) page->second = page_for(formatted("{}.md", code.name()), options.explain(code));
  return page->second;
}

Json json_of(const Diagnostic& diagnostic, const Session& session, Translator& out) {
  const Client& client = session.client;
  const std::string_view code = diagnostic.code->name();
  Json json{{"range", out.range(diagnostic.span)},
            {"severity", diagnostic.severity == Severity::error ? 1 : 2},
            {"code", code},
            {"source", "gfc"},
            {"message", diagnostic.message}};
  if (client.can("/textDocument/publishDiagnostics/codeDescriptionSupport")) {
    if (const auto page = explanation_of(*diagnostic.code, session.options))
      json["codeDescription"]["href"] = uri_of(*page);
  }
  if (client.can("/textDocument/publishDiagnostics/relatedInformation")) {
    for (const RelatedPlace& place : diagnostic.related)
      json["relatedInformation"].push_back({{"location", out.location(place.span)}, {"message", place.message}});
  }
  if (code.ends_with("/unused") &&
      client.lists("/textDocument/publishDiagnostics/tagSupport/valueSet", unnecessary_tag))
    json["tags"].push_back(unnecessary_tag);
  return json;
}

}  // namespace

std::vector<Json> Publisher::take_news(Session& session) {
  std::vector<Json> news;
  Translator out(session);
  for (const Path& file : session.workspace.take_news()) {
    Published now{session.documents.uri_for(file), Json::array()};
    for (const Diagnostic& diagnostic : session.workspace.diagnostics_in(file)) {
      if (now.diagnostics.empty()) now.uri = out.uri(*diagnostic.span.file);
      now.diagnostics.push_back(json_of(diagnostic, session, out));
    }
    const auto node = published_.extract(file);
    const Published before = node ? node.mapped() : Published{now.uri, Json::array()};
    if (before.uri != now.uri) news.push_back({{"uri", before.uri}, {"diagnostics", Json::array()}});
    // An open file gets an answer to each edit, even if it is the same.
    const Documents::Document* open = session.documents.find(file);
    if (open != nullptr || before.uri != now.uri || before.diagnostics != now.diagnostics) {
      news.push_back({{"uri", now.uri}, {"diagnostics", now.diagnostics}});
      if (open != nullptr && session.client.can("/textDocument/publishDiagnostics/versionSupport"))
        news.back()["version"] = open->version;
    }
    if (!now.diagnostics.empty()) published_.emplace(file, std::move(now));
  }
  return news;
}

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
      const auto is_built_in = [](const Edit& edit) { return edit.span.file->path().is_relative(); };
      if (std::ranges::any_of(fix.edits, is_built_in)) continue;
      actions.push_back({{"title", fix.title},
                         {"kind", "quickfix"},
                         {"diagnostics", Json::array({json_of(diagnostic, request.session, request.out)})},
                         {"edit", request.out.workspace_edit(fix.edits)}});
      if (diagnostic.fixes.size() == 1 && client.can("/textDocument/codeAction/isPreferredSupport"))
        actions.back()["isPreferred"] = true;
    }
  }
  return actions;
}

}  // namespace gfc::lsp
