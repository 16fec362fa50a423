#pragma once

#include "editing.h"

/// One request each, at the `‸` in some files, with the answer in a form that is easy to compare.
namespace gfc::test {

inline Strings offered(const Sources& files) { return column(Editing(files).ask("completion")["items"], "label"); }
inline Strings offered(const std::string& name, const std::string& text, const Sources& others = {}) {
  return offered(others + Sources{{name, text}});
}

/// What the first completion of that label inserts.
inline std::string inserted(const std::string& name, const std::string& text, const std::string& label,
                            const Sources& others = {}) {
  const Json list = Editing(others + Sources{{name, text}}).ask("completion");
  for (const Json& item : list["items"]) {
    if (item["label"] == label) return item["textEdit"]["newText"];
  }
  return "nothing";
}

/// The signature, with `«»` around the active parameter. It must be ASCII.
inline std::string signature(const std::string& name, const std::string& text, const Sources& others = {}) {
  const Json help = Editing(others + Sources{{name, text}}).ask("signatureHelp");
  if (help.is_null()) return "none";
  std::string label = help["signatures"][0]["label"];
  const Json& active = help["signatures"][0]["parameters"].at(help["activeParameter"].get<std::size_t>())["label"];
  return label.insert(active[1], "»").insert(active[0], "«");
}

inline std::string hover(const Sources& files) {
  const Json answer = Editing(files).ask("hover");
  return answer.is_null() ? "nothing" : answer["contents"]["value"];
}

inline Strings definition(const Sources& files) { return Editing(files).places("definition"); }
inline Strings references(const Sources& files) {
  return Editing(files).places("references", {{"context", {{"includeDeclaration", true}}}});
}

/// The files that change, as they are afterwards.
inline Sources renamed(const Sources& files, const std::string& new_name) {
  Editing editing(files);
  editing.editor.apply(editing.ask("rename", {{"newName", new_name}}));
  return editing.editor.buffers;
}

inline std::string refusal(const Sources& files, const std::string& new_name) {
  Editing editing(files);
  Json reply = editing.editor.request(
      "textDocument/rename", editing.editor.parameters_at(editing.name, editing.cursor, {{"newName", new_name}}));
  return reply.contains("error") && reply["error"]["code"] == -32803 ? reply["error"]["message"] : "allowed";
}

inline std::string outline_of(const Json& symbols) {
  Strings parts;
  for (const Json& symbol : symbols)
    parts.push_back(symbol["name"].get<std::string>() +
                    (symbol.contains("children") ? "(" + outline_of(symbol["children"]) + ")" : ""));
  return joined(parts, ", ");
}

inline std::string outline(const std::string& name, const std::string& text) {
  return outline_of(Editing(Sources{{name, "‸" + text}}).ask("documentSymbol"));
}

}  // namespace gfc::test
