// Long texts and long messages in the language server.

#include <random>

#include "support/editor.h"
#include "support/text.h"
#include "testing.h"

namespace gfc::test {
namespace {

Json change_of(const Json& start, const Json& end, const std::string& text) {
  return {{"range", {{"start", start}, {"end", end}}}, {"text", text}};
}

void send_changes(Editor& editor, const std::string& name, const Json& changes) {
  editor.notify("textDocument/didChange", {{"textDocument", {{"uri", editor.uri(name)}}}, {"contentChanges", changes}});
  editor.settle();
}

/// Each line of these scripts is an error that quotes it, so their diagnostics show their texts.
TEST(Server, TakesChangesInAnyOrder) {
  const std::array<std::string, 7> pieces{"a", "bc", "\r", "\n", "\r\n", "é", "😀"};
  std::mt19937 random(1);
  const auto some_text = [&](std::size_t most) {
    std::string text;
    for (std::size_t count = random() % most; count > 0; --count) text += pieces.at(random() % pieces.size());
    return text;
  };
  const auto some_offset = [&](const std::string& text) {
    std::size_t at = random() % (text.size() + 1);
    while (at > 0 && (!starts_code_point(text[at]) || text.substr(at - 1, 2) == "\r\n")) --at;
    return at;
  };
  const Scratch folder;
  Editor editor(folder, all_capabilities());
  for (int round = 0; round < 200; ++round) {
    std::string text = some_text(20);
    editor.open("changed.sba", text);
    Json changes = Json::array();
    while (changes.size() < 8) {
      const auto [begin, end] = std::minmax({some_offset(text), some_offset(text)});
      const std::string replacement = some_text(8);
      changes.push_back(change_of(editor.position_of(text, begin), editor.position_of(text, end), replacement));
      text.replace(begin, end - begin, replacement);
    }
    editor.open("whole.sba", text);
    send_changes(editor, "changed.sba", changes);
    ASSERT_EQ(editor.diagnostics["changed.sba"], editor.diagnostics["whole.sba"]) << round;
    editor.close("changed.sba");
    editor.close("whole.sba");
    editor.settle();
  }
}

TEST(Server, TakesAChangeOfEveryLineInOneMessage) {
  constexpr int lines = 20'000;
  const Scratch folder;
  Editor editor(folder, all_capabilities());
  editor.open("a.sba", expanded(formatted("«{} × Idel: 1  # {:50}⏎»Idle: -1", lines, "")));
  Json changes = Json::array();
  for (int line = 0; line < lines; ++line)
    changes.push_back(change_of({{"line", line}, {"character", 2}}, {{"line", line}, {"character", 4}}, "le"));
  send_changes(editor, "a.sba", changes);
  ASSERT_EQ(editor.diagnostics["a.sba"].size(), 1);
  EXPECT_EQ(editor.diagnostics["a.sba"][0]["range"]["start"]["line"], lines);
}

TEST(Server, AnswersEveryRequestAboutATextThatIsNestedTooDeep) {
  const Scratch folder;
  Editor editor(folder, all_capabilities());
  editor.open("a.sbl", expanded("fn f(a: [int; 1]) { print(a[«100000 × - »1]) }"));
  for (const char* method :
       {"hover", "completion", "semanticTokens/full", "documentSymbol", "foldingRange", "formatting"})
    EXPECT_NO_THROW(editor.ask_at(method, "a.sbl", 100'000)) << method;
  EXPECT_EQ(editor.diagnostics["a.sbl"][0]["code"], "limit/nesting");
}

TEST(Server, FoldsBracketsThatCloseOnOneLongLine) {
  const Scratch folder;
  Editor editor(folder, all_capabilities());
  editor.open("a.sbl", expanded("const é = «200000 × (»\n1«200000 × )»"));
  EXPECT_EQ(editor.ask_at("foldingRange", "a.sbl", 0).size(), 1);
}

TEST(Server, ReadsAnObjectOfManyKeys) {
  const Scratch folder;
  Editor editor(folder, all_capabilities());
  const std::string content = expanded(R"({«300000 × "key‹n›": 1, »"id": 1, "method": "no/such"})");
  editor.send_bytes(formatted("Content-Length: {}\r\n\r\n{}", content.size(), content));
  EXPECT_EQ(editor.next_reply()["error"]["code"], -32601);
}

}  // namespace
}  // namespace gfc::test
