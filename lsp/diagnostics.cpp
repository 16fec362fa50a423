#include "lsp/diagnostics.h"

#include "lsp/pages.h"
#include "protocol/uri.h"

namespace gfc::lsp {
namespace {

constexpr int unnecessary_tag = 1;

std::optional<Path> explanation_of(const Code& code, const Options& options) {
  static std::map<const Code*, std::optional<Path>> pages;
  const auto [page, is_new] = pages.try_emplace(&code);
  if (is_new) page->second = page_for(formatted("{}.md", code.name()), options.explain(code));
  return page->second;
}

}  // namespace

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

}  // namespace gfc::lsp
