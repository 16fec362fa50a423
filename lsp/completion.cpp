#include <algorithm>
#include <ranges>

#include "core/suggestions.h"
#include "lsp/features.h"
#include "lsp/kinds.h"
#include "lsp/matching.h"
#include "support/text.h"

namespace gfc::lsp {
namespace {

/// A game has tens of thousands of assets. The client asks again as more is typed.
constexpr std::size_t most_completions = 1000;
constexpr int by_trigger_character = 2;

struct Suggested : Suggestions {
  Span typed;
};

Suggested suggestions_for(FileRequest& request) {
  Suggested suggested;
  const Tokens tokens = request.language.tokens(request.file);
  Context context = request.session.workspace.project().context_for(request.file.path(), request.cancellation);
  if (const auto cursor = Cursor::at(request.cursor(), tokens, request.index, context)) {
    suggested.typed = cursor->typed;
    request.language.suggest(*cursor, suggested);
  }
  return suggested;
}

Span whole_word(Span typed) {
  const std::string_view text = typed.file->text();
  while (!typed.empty() && typed.end < text.size() && is_in_name(text[typed.end])) ++typed.end;
  return typed;
}

Json documentation_for(const Client& client, std::string_view formats, const std::string& markdown) {
  Json markup = client.markup(formats, markdown);
  return client.has(formats) ? std::move(markup) : std::move(markup["value"]);
}

Json item_for(const Completion& completion, const Json& range, std::size_t rank, const Client& client) {
  const Symbol& symbol = completion.symbol;
  const bool is_snippet =
      !completion.snippet.empty() && client.can("/textDocument/completion/completionItem/snippetSupport");
  Json item{{"label", symbol.name},
            {"sortText", formatted("{:04}", rank)},
            {"textEdit", {{"range", range}, {"newText", is_snippet ? completion.snippet : symbol.name}}}};
  const int kind = kinds_of(symbol.kind).completion;
  if (kind <= last_basic_kind || client.has("/textDocument/completion/completionItemKind/valueSet"))
    item["kind"] = kind;
  if (is_snippet) item["insertTextFormat"] = 2;
  if (symbol.name.starts_with('"')) item["filterText"] = symbol.name.substr(1);
  if (!symbol.signature.empty()) item["detail"] = symbol.signature;
  if (!symbol.documentation.empty()) {
    item["documentation"] =
        documentation_for(client, "/textDocument/completion/completionItem/documentationFormat", symbol.documentation);
  }
  return item;
}

/// The protocol takes one that is past the last for the first.
std::size_t active_in(const Signature& signature) {
  return signature.parameters.empty() ? 0 : std::min(signature.active, signature.parameters.size() - 1);
}

Json json_of(const Signature& signature, const Session& session) {
  const std::string abilities = "/textDocument/signatureHelp/signatureInformation/",
                    formats = abilities + "documentationFormat";
  const Client& client = session.client;
  const Positions positions(signature.label, session.units);
  Json parameters = Json::array();
  for (const auto& [begin, end, documentation] : signature.parameters) {
    const auto column = [&](std::size_t offset) {
      return positions.position_of(static_cast<std::uint32_t>(offset)).character;
    };
    Json& parameter = parameters.emplace_back();
    parameter["label"] = client.can(abilities + "parameterInformation/labelOffsetSupport")
                             ? Json::array({column(begin), column(end)})
                             : Json(signature.label.substr(begin, end - begin));
    if (!documentation.empty()) parameter["documentation"] = documentation_for(client, formats, documentation);
  }
  Json json{{"label", signature.label}, {"parameters", std::move(parameters)}};
  if (!signature.documentation.empty())
    json["documentation"] = documentation_for(client, formats, signature.documentation);
  if (client.can(abilities + "activeParameterSupport")) json["activeParameter"] = active_in(signature);
  return json;
}

}  // namespace

Json complete(FileRequest& request) {
  Suggested suggested = suggestions_for(request);
  std::vector<Completion>& completions = suggested.completions;
  // An `=` or a `:` calls up a list unasked only where it narrows things down, and not where anything may follow.
  const auto is_keyword = [](const Completion& each) { return each.symbol.kind == SymbolKind::keyword; };
  if (look_up(request.parameters, "/context/triggerKind") == by_trigger_character &&
      std::ranges::any_of(completions, is_keyword))
    completions.clear();
  if (!request.session.client.can("/textDocument/completion/completionItem/snippetSupport"))
    std::erase_if(completions, [](const Completion& each) { return each.symbol.kind == SymbolKind::step; });
  const bool is_incomplete = completions.size() > most_completions;
  if (is_incomplete) {
    std::multimap<int, Completion> best;
    for (Completion& completion : completions) {
      if (const auto rank = misfit(completion.symbol.name, suggested.typed.text()))
        best.emplace(*rank, std::move(completion));
    }
    completions.clear();
    for (auto& [rank, completion] : best | std::views::take(most_completions))
      completions.push_back(std::move(completion));
  }
  const Span replaced = completions.empty() ? Span() : whole_word(suggested.typed);
  // A word that is being changed has its arguments already.
  if (replaced != suggested.typed) {
    for (Completion& completion : completions) completion.snippet.clear();
  }
  Json items = Json::array();
  const Json range = completions.empty() ? Json() : request.out.range(replaced);
  for (const Completion& completion : completions)
    items.push_back(item_for(completion, range, items.size(), request.session.client));
  return {{"isIncomplete", is_incomplete}, {"items", std::move(items)}};
}

Json help_with_signature(FileRequest& request) {
  const std::vector<Signature> signatures = suggestions_for(request).signatures;
  if (signatures.empty()) return nullptr;
  Json list = Json::array();
  for (const Signature& signature : signatures) list.push_back(json_of(signature, request.session));
  return {{"signatures", std::move(list)}, {"activeSignature", 0}, {"activeParameter", active_in(signatures.front())}};
}

}  // namespace gfc::lsp
