// Talks to the language server. An input is its messages, a line each, in which `@/` starts the URI of a scratch
// folder.

#include "lsp/server.h"

#include <algorithm>

#include "fuzz/bundles.h"
#include "fuzz/conversations.h"
#include "fuzz/targets.h"
#include "lsp/message.h"
#include "report/explanations.h"
#include "support/editor.h"
#include "support/examples.h"
#include "support/text.h"

namespace gfc::test::fuzz {
namespace {

/// The server would walk whatever folder it was given.
bool may_name_another_folder(std::string_view input) {
  const std::string lowered = lower_case(input);
  return std::ranges::any_of(std::array{"file:", "rootpath", "\\u00", "%2", "/.."},
                             [&](const char* text) { return lowered.find(text) != std::string::npos; });
}

std::string conversation_about(const std::vector<BundledFile>& files, std::size_t variety) {
  std::string lines;
  int id = 0;
  const auto notify = [&](const std::string& method, const Json& parameters) {
    lines += json_line({{"jsonrpc", "2.0"}, {"method", method}, {"params", parameters}}) + '\n';
  };
  const auto ask = [&](const std::string& method, const Json& parameters) {
    lines += json_line({{"jsonrpc", "2.0"}, {"id", ++id}, {"method", method}, {"params", parameters}}) + '\n';
  };
  ask("initialize", {{"rootUri", "@/"}, {"capabilities", variety % 2 == 0 ? all_capabilities() : Json::object()}});
  notify("initialized", Json::object());
  for (const BundledFile& file : files)
    notify("textDocument/didOpen",
           {{"textDocument", {{"uri", "@/" + file.name}, {"version", 1}, {"text", file.text}}}});

  const Json document{{"uri", "@/" + files.front().name}, {"version", 2}};
  const auto line_count = static_cast<std::size_t>(std::ranges::count(files.front().text, '\n')) + 1;
  constexpr std::array methods{
      "hover",         "completion",      "definition",        "rename",       "signatureHelp",       "references",
      "codeAction",    "formatting",      "documentSymbol",    "inlayHint",    "semanticTokens/full", "foldingRange",
      "prepareRename", "rangeFormatting", "documentHighlight", "documentLink", "semanticTokens/range"};
  for (std::size_t turn = variety * 3; turn < variety * 3 + 3; ++turn) {
    const Json position{{"line", turn % line_count}, {"character", turn % 9}};
    const Json range{{"start", position}, {"end", {{"line", turn % line_count + 1}, {"character", 0}}}};
    ask(formatted("textDocument/{}", methods[turn % methods.size()]), {{"textDocument", document},
                                                                       {"position", position},
                                                                       {"range", range},
                                                                       {"newName", "other"},
                                                                       {"context", {{"includeDeclaration", true}}}});
    notify("textDocument/didChange",
           {{"textDocument", document}, {"contentChanges", {{{"range", range}, {"text", "\n"}}}}});
  }
  notify("$/cancelRequest", {{"id", id + 2}});
  ask("workspace/symbol", {{"query", "a"}});
  notify("textDocument/didClose", {{"textDocument", document}});
  return lines + "!Content-Length: 2\n!\n!{}\n";
}

}  // namespace

void attempt_messages(std::string_view input) {
  if (may_name_another_folder(input)) return;
  static const Scratch cache;
  setenv("XDG_CACHE_HOME", cache.path().c_str(), 1);
  const Scratch folder;
  const Path workspace = folder.write("workspace/gfc.toml", "").parent_path();
  const std::string lines = replaced(std::string(input), "@/", "file://" + workspace.string() + '/');
  const auto serve = [](int from, int to) { lsp::serve({from, to, "0", explanation_page}); };
  for (const Json& reply : replies_to(lines, folder, serve))
    require(look_up(reply, "/error/code") != lsp::Error::internal, json_line(reply));
}

std::vector<std::string> conversations() {
  constexpr std::size_t largest = 3000;
  std::vector<std::string> seeds;
  for (const char* extension : {".axi", ".mlf", ".sif", ".movie", ".sba", ".meta", ".sbl"}) {
    for (const std::string& bundle : bundles_with(extension)) {
      if (bundle.size() <= largest)
        seeds.push_back(conversation_about(unbundled(bundle, formatted("a{}", extension)), seeds.size()));
    }
  }
  return seeds;
}

}  // namespace gfc::test::fuzz
