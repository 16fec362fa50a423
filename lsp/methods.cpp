#include "lsp/methods.h"

#include "lsp/features.h"
#include "lsp/kinds.h"
#include "project/languages.h"

namespace gfc::lsp {
namespace {

constexpr int incremental_sync = 2;

const std::map<std::string_view, Json (*)(FileRequest&)>& file_methods() {
  static const std::map<std::string_view, Json (*)(FileRequest&)> methods{
      {"textDocument/codeAction", code_actions},
      {"textDocument/completion", complete},
      {"textDocument/declaration", definition},
      {"textDocument/definition", definition},
      {"textDocument/documentHighlight", highlights},
      {"textDocument/documentLink", links},
      {"textDocument/documentSymbol", outline},
      {"textDocument/foldingRange", folding_ranges},
      {"textDocument/formatting", format},
      {"textDocument/hover", hover},
      {"textDocument/inlayHint", inlay_hints},
      {"textDocument/prepareRename", prepare_rename},
      {"textDocument/rangeFormatting", format},
      {"textDocument/references", references},
      {"textDocument/rename", rename},
      {"textDocument/semanticTokens/full", semantic_tokens},
      {"textDocument/semanticTokens/range", semantic_tokens},
      {"textDocument/signatureHelp", help_with_signature},
  };
  return methods;
}

/// Null for another program's file, and for one that cannot be read as text.
Json answer_about(const Path& path, Json (*method)(FileRequest&), Request& request) {
  Workspace& workspace = request.session.workspace;
  if (request.session.documents.find(path) == nullptr) workspace.notice_changes_on_disk();
  const Index* index = workspace.index_of(path, request.cancellation);
  const SourceFile* file = index != nullptr ? workspace.project().files().source(path) : nullptr;
  if (file == nullptr) return nullptr;
  FileRequest about_file{request, *file, *language_of(path), *index};
  return method(about_file);
}

}  // namespace

Json capabilities_for(const Session& session) {
  const Client& client = session.client;
  Json capabilities{{"positionEncoding", client.position_encoding().second},
                    {"textDocumentSync", {{"openClose", true}, {"change", incremental_sync}, {"save", true}}},
                    {"completionProvider", {{"triggerCharacters", {".", "=", ":", "[", "\"", "/"}}}},
                    {"signatureHelpProvider", {{"triggerCharacters", {"(", ",", ":", " ", "{"}}}},
                    {"documentLinkProvider", {{"resolveProvider", false}}},
                    {"semanticTokensProvider",
                     {{"legend", {{"tokenTypes", token_types}, {"tokenModifiers", token_modifiers}}},
                      {"full", true},
                      {"range", true}}},
                    {"workspace", {{"workspaceFolders", {{"supported", true}, {"changeNotifications", true}}}}}};
  for (const char* provider :
       {"declaration", "definition", "documentFormatting", "documentHighlight", "documentRangeFormatting",
        "documentSymbol", "foldingRange", "hover", "inlayHint", "references", "rename", "workspaceSymbol"}) {
    capabilities[formatted("{}Provider", provider)] = true;
  }
  if (client.can("/textDocument/rename/prepareSupport")) capabilities["renameProvider"] = {{"prepareProvider", true}};
  if (client.has("/textDocument/codeAction/codeActionLiteralSupport"))
    capabilities["codeActionProvider"]["codeActionKinds"].push_back("quickfix");
  return {{"capabilities", std::move(capabilities)},
          {"serverInfo", {{"name", "gfc"}, {"version", session.options.version}}}};
}

Json answer(const std::string& method, Request& request) {
  if (method == "workspace/symbol") return workspace_symbols(request);
  const auto found = file_methods().find(method);
  if (found == file_methods().end())
    throw Error(Error::unknown_method, formatted("there is no method `{}`", excerpt(method)));
  // It also edits files that are not open, so it must know what they now hold.
  if (method == "textDocument/rename") request.session.workspace.notice_changes_on_disk();
  const std::optional<Path> path = request.session.documents.path_of(request.parameters.at("textDocument").at("uri"));
  return path ? answer_about(*path, found->second, request) : nullptr;
}

}  // namespace gfc::lsp
