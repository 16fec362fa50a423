// How the server behaves towards its client, whatever the language.

#include <csignal>

#include "editing.h"

namespace gfc::test {
namespace {

constexpr const char* wrong_script = "Idel: 1\n";

/// "file:line:text code" for all that is published.
Strings published(Editor& editor) {
  editor.settle();
  Strings shown;
  for (const auto& [name, list] : editor.diagnostics) {
    for (const Json& each : list)
      shown.push_back(editor.show(editor.uri(name), each["range"]) + " " + each["code"].get<std::string>());
  }
  return shown;
}

Json request(int id, const std::string& method, const Json& parameters) {
  return {{"jsonrpc", "2.0"}, {"id", id}, {"method", method}, {"params", parameters}};
}

TEST(Server, KeepsToItsLifeCycle) {
  const Scratch folder;
  Editor editor(folder);
  EXPECT_EQ(editor.request("workspace/symbol")["error"]["code"], -32002);
  EXPECT_EQ(editor.ask("initialize", {{"capabilities", Json::object()}})["serverInfo"]["name"], "gfc");
  EXPECT_EQ(editor.request("initialize")["error"]["code"], -32600);
  EXPECT_EQ(editor.ask("shutdown", nullptr), nullptr);
  EXPECT_EQ(editor.request("workspace/symbol")["error"]["code"], -32600);
  editor.notify("exit");
  EXPECT_EQ(editor.wait_for_exit(false), 0);
}

TEST(Server, EndsWithItsClient) {
  const Scratch folder;
  EXPECT_EQ(Editor(folder, all_capabilities()).wait_for_exit(true), 1);

  Editor rude(folder, all_capabilities());
  rude.notify("exit");
  EXPECT_EQ(rude.wait_for_exit(false), 1);

  Editor orphan(folder);
  const Started parent = start_process({"sleep", "60"}, "/");
  orphan.ask("initialize", {{"processId", parent.process}});
  kill(parent.process, SIGKILL);
  wait_for(parent.process);
  EXPECT_EQ(orphan.wait_for_exit(false), 1);
}

TEST(Server, AnswersWhatIsMalformedAndLivesOn) {
  const Scratch folder;
  Editor editor(folder, all_capabilities());
  const auto code_for = [&](const std::string& content) {
    editor.send_bytes(formatted("content-length:{}\r\nContent-Type: x\r\n\r\n{}", content.size(), content));
    return editor.next_reply()["error"]["code"];
  };
  EXPECT_EQ(code_for("{\"id\": 1,"), -32700);
  EXPECT_EQ(code_for(""), -32700);
  EXPECT_EQ(code_for("[1]"), -32600);
  EXPECT_EQ(code_for(R"({"id": 1, "method": 7})"), -32600);
  EXPECT_EQ(code_for(R"({"id": {}, "method": "shutdown"})"), -32600);
  EXPECT_EQ(code_for(R"({"id": 1, "method": "no/such"})"), -32601);
  EXPECT_EQ(code_for(R"({"id": 1, "method": "textDocument/hover", "params": {"textDocument": 3}})"), -32602);
  EXPECT_EQ(code_for(R"({"id": 1, "method": "textDocument/hover", "params": )" + std::string(100'000, '[') +
                     std::string(100'000, ']') + "}"),
            -32600);
  editor.send_bytes("Content-Length: many\r\n\r\n{}");
  EXPECT_EQ(editor.next_reply()["error"]["code"], -32700);
  editor.notify("textDocument/didOpen", {{"textDocument", nullptr}});
  editor.notify("$/unknown");
  editor.open("a.sba", wrong_script);
  EXPECT_THAT(published(editor), ElementsAre("a.sba:1:Idel sba/unknown-action"));
  EXPECT_EQ(editor.ask("textDocument/hover", {{"textDocument", {{"uri", editor.uri("absent.sbl")}}}}), nullptr);
}

TEST(Server, StaysInStepWithHalfASurrogatePair) {
  const Scratch folder;
  Editor editor(folder, all_capabilities());
  const std::string open = replaced(
      Editor::framed({{"method", "textDocument/didOpen"},
                      {"params", {{"textDocument", {{"uri", editor.uri("a.sbl")}, {"text", "/*HALVES*/ x"}}}}}}),
      "HALVES", "\\ud83d");
  editor.send_bytes(open);
  editor.settle();
  EXPECT_EQ(editor.diagnostics["a.sbl"][0]["range"]["start"]["character"], 6);
}

TEST(Server, CountsInTheUnitsThatTheClientPrefers) {
  const auto column_for = [](const Json& encodings, const std::string& before) {
    const Scratch folder;
    Editor editor(folder, {{"general", {{"positionEncodings", encodings}}}});
    editor.open("a.sbl", before + "/*é😀*/ x");
    editor.settle();
    return editor.diagnostics["a.sbl"][0]["range"]["start"];
  };
  EXPECT_EQ(column_for(nullptr, "")["character"], 8);
  EXPECT_EQ(column_for({"utf-8", "utf-16"}, "")["character"], 11);
  EXPECT_EQ(column_for({"latin-1", "utf-32"}, "")["character"], 7);
  EXPECT_EQ(column_for(nullptr, "\uFEFF")["character"], 9);
  EXPECT_EQ(column_for(nullptr, "\r\r\n\r")["line"], 3);
}

TEST(Server, AppliesTheChangesOfOneMessageInTheirOrder) {
  Editing editing(Sources{{"a.sba", "‸abc\ndef\n"}});
  Json changes = Json::array();
  const auto change = [&](int line, int begin, int end, const char* text) {
    changes.push_back(
        {{"range", {{"start", {{"line", line}, {"character", begin}}}, {"end", {{"line", line}, {"character", end}}}}},
         {"text", text}});
  };
  change(1, 1, 2, "EE");
  change(0, 2, 3, "C");
  change(0, 0, 1, "");
  change(0, 0, 0, "_");
  change(0, 99, 99, "+");
  change(1, 3, 4, "F");
  editing.editor.notify("textDocument/didChange",
                        {{"textDocument", {{"uri", editing.editor.uri("a.sba")}}}, {"contentChanges", changes}});
  editing.editor.settle();
  EXPECT_THAT(column(editing.editor.diagnostics["a.sba"], "message"),
              ElementsAre(HasSubstr("`_bC+`"), HasSubstr("`dEEF`")));
}

TEST(Server, TakesAnySpellingOfAUriAndAnswersInIt) {
  const Scratch folder;
  folder.write("é 100%/#a+b.SBA", wrong_script);
  Editor editor(folder, all_capabilities());
  EXPECT_THAT(published(editor), ElementsAre("é 100%/#a+b.SBA:1:Idel sba/unknown-action"));
  const std::string odd = "file://localhost" + folder.path().string() + "/./é%20100%25/%23%61+b.SBA";
  editor.open(odd, "Look: up\n");
  EXPECT_THAT(published(editor), ElementsAre(odd + ":1:up sba/wrong-type"));
}

TEST(Server, KnowsItsFolderByEitherOfItsNames) {
  const Scratch folder;
  folder.write("real/a.sba", wrong_script);
  create_directory_symlink("real", folder.path() / "link");
  Editor editor(folder, all_capabilities(), {"link"});
  EXPECT_THAT(published(editor), ElementsAre("link/a.sba:1:Idel sba/unknown-action"));
  editor.open("real/a.sba", "Look: up\n");
  EXPECT_THAT(published(editor), ElementsAre("real/a.sba:1:up sba/wrong-type"));
}

TEST(Server, FollowsUnsavedTextAcrossFiles) {
  Editing editing({{"a.sbl", "‸const one = 1\n"}, {"b.sbl", "use a\nconst two = one + 1\n"}});
  Editor& editor = editing.editor;
  EXPECT_THAT(published(editor), IsEmpty());
  editor.replace("a.sbl", 6, 9, "uno");
  EXPECT_THAT(published(editor), ElementsAre("b.sbl:2:one sbl/unknown-name"));
  editor.close("a.sbl");
  EXPECT_THAT(published(editor), IsEmpty());

  editor.open("b.sbl", "use unsaved\nconst two = one + 1\n");
  EXPECT_THAT(published(editor), ElementsAre("b.sbl:1:unsaved sbl/unknown-module"));
  editor.open("unsaved.sbl", "const one = 1\n");
  EXPECT_THAT(published(editor), IsEmpty());
}

TEST(Server, GivesRelatedPlacesAndAPageOfExplanation) {
  Editing editing(drawing() + Sources{{"f.axi", "‸LOOP YES1\n"}});
  editing.editor.settle();
  const Json diagnostic = editing.editor.diagnostics["f.axi"][0],
             related = diagnostic["relatedInformation"][0]["location"];
  EXPECT_EQ(editing.editor.show(related["uri"], related["range"]), "f.xrf:4:YES1");
  EXPECT_THAT(editing.editor.text_of(editing.editor.name_of(diagnostic["codeDescription"]["href"])),
              ::testing::StartsWith("# film/wrong-kind (error)\n\n"));
}

TEST(Server, WorksWithoutAFolderAndWithSeveral) {
  const Scratch folder;
  for (const char* name : {"one/a.sba", "two/b.sba", "three/c.sba"}) folder.write(name, wrong_script);
  Editor editor(folder, all_capabilities(), {});
  const auto files = [&] {
    editor.settle();
    Strings names;
    for (const auto& [name, list] : editor.diagnostics) names.push_back(name);
    return names;
  };
  const auto folders = [&](const char* change, const char* name) {
    editor.notify("workspace/didChangeWorkspaceFolders",
                  {{"event", {{change, Json::array({{{"uri", editor.uri(name)}}})}}}});
  };
  editor.open("three/c.sba", wrong_script);
  EXPECT_THAT(files(), ElementsAre("three/c.sba"));
  folders("added", "one");
  folders("added", "two");
  editor.close("three/c.sba");
  EXPECT_THAT(files(), ElementsAre("one/a.sba", "two/b.sba"));
  folders("removed", "one");
  EXPECT_THAT(files(), ElementsAre("two/b.sba"));
}

TEST(Server, TellsAnUntitledBuffersLanguageByItsId) {
  const Scratch folder;
  Editor editor(folder, all_capabilities());
  editor.open("untitled:Untitled-1", wrong_script, "gfc-sba");
  editor.open("untitled:Untitled-2", "weight = 12\n", "meta");
  editor.open("untitled:Untitled-3", wrong_script, "plaintext");
  EXPECT_THAT(published(editor), ElementsAre("untitled:Untitled-1:1:Idel sba/unknown-action",
                                             "untitled:Untitled-2:1:12 sba/out-of-range"));
  editor.close("untitled:Untitled-1");
  editor.close("untitled:Untitled-2");
  EXPECT_THAT(published(editor), IsEmpty());
}

TEST(Server, LeavesOtherProgramsFilesAloneEvenWhenTheyAreOpen) {
  const Sources foreign{{"a.png.meta", "fileFormatVersion: 2\n"}, {"board.net", "(export"}, {"art.sif", "<?xml ?>\n"}};
  Editing editing(foreign);
  for (const auto& [name, text] : foreign) {
    editing.editor.open(name, text);
    EXPECT_EQ(editing.editor.ask_at("formatting", name, 0), nullptr);
  }
  EXPECT_THAT(published(editing.editor), IsEmpty());
  remove(editing.folder.path() / "a.png.meta");
  editing.editor.notify("workspace/didChangeWatchedFiles");
  EXPECT_THAT(published(editing.editor), IsEmpty());
}

TEST(Server, NoticesTheDiskWithOrWithoutBeingTold) {
  Editing editing(
      {{"a.sba", wrong_script}, {"f.mlf", "FILM a\nTYPE SHOT\nLINK END\nTRACK 1 50 \"a.wav\" \"\" 0 0 0 0 0 0\n"}});
  Editor& editor = editing.editor;
  const auto told = [&] {
    editor.notify("workspace/didChangeWatchedFiles", {{"changes", Json::array()}});
    return published(editor);
  };
  EXPECT_EQ(published(editor).size(), 2);
  EXPECT_THAT(column(editor.heard, "method"), Contains("client/registerCapability"));
  editing.folder.write("a.wav", with_media("(a sound)\n"));
  rename(editing.folder.path() / "a.sba", editing.folder.path() / "b.sba");
  EXPECT_THAT(told(), ElementsAre("b.sba:1:Idel sba/unknown-action"));
  editing.folder.write("gfc.toml", "exclude = [\"b.sba\"]\nx = 1\n");
  EXPECT_THAT(told(), ElementsAre("gfc.toml:2:x gfc/unknown-setting"));
  editor.open("gfc.toml", "");
  EXPECT_THAT(published(editor), ElementsAre("b.sba:1:Idel sba/unknown-action"));
  editing.folder.write("b.sba", "Idle: 1\n");
  editor.wait_until([&] { return editor.diagnostics.empty(); });
}

TEST(Server, DropsSupersededEditsAndNamesTheVersion) {
  Editing editing(Sources{{"a.sba", "‸"}});
  Editor& editor = editing.editor;
  editor.settle();
  editor.heard.clear();
  // This keeps the server busy while the edits arrive.
  editing.folder.write("long.sba", expanded("«50000 × Idle: 1⏎»"));
  editor.notify("workspace/didChangeWatchedFiles");
  editor.send_bytes(Editor::framed(request(101, "workspace/symbol", {{"query", ""}})));
  constexpr int edits = 300;
  std::string burst;
  for (int version = 2; version <= edits; ++version) {
    burst += Editor::framed({{"method", "textDocument/didChange"},
                             {"params",
                              {{"textDocument", {{"uri", editor.uri("a.sba")}, {"version", version}}},
                               {"contentChanges", Json::array({{{"text", formatted("Wrong{}\n", version)}}})}}}});
  }
  editor.send_bytes(burst);
  editor.next_reply();
  editor.settle();
  std::erase_if(editor.heard, [](const Json& news) { return news["params"]["diagnostics"].empty(); });
  EXPECT_LT(editor.heard.size(), edits / 2);
  EXPECT_EQ(editor.heard.back()["params"]["version"], edits);
  for (const Json& news : editor.heard)
    EXPECT_THAT(news["params"]["diagnostics"][0]["message"],
                HasSubstr(formatted("`Wrong{}`", news["params"]["version"].get<int>())));
}

TEST(Server, AnswersACancelledRequestOnce) {
  Editing editing(Sources{{"a.sba", expanded("«50000 × Idle: 1⏎»")}});
  Editor& editor = editing.editor;
  const Json all{{"query", ""}}, cancel_two{{"method", "$/cancelRequest"}, {"params", {{"id", 102}}}};
  editor.send_bytes(Editor::framed(request(101, "workspace/symbol", all)) +
                    Editor::framed(request(102, "workspace/symbol", all)) + Editor::framed(cancel_two));
  EXPECT_TRUE(editor.next_reply().contains("result"));
  const Json second = editor.next_reply();
  EXPECT_EQ(second["id"], 102);
  EXPECT_EQ(second["error"]["code"], -32800);
  editor.send_bytes(Editor::framed(cancel_two));
  editor.settle();
}

TEST(Server, SendsOnlyWhatTheClientHasDeclared) {
  Editing editing({{"a.sbl", "enum E { a }\n/// A *b*.\nconst c = 1\nconst c = ‸c\nfn f() { f(); }"}}, Json::object());
  Editor& editor = editing.editor;
  editor.settle();
  EXPECT_EQ(editor.capabilities["renameProvider"], true);
  EXPECT_FALSE(editor.capabilities.contains("codeActionProvider"));
  EXPECT_THAT(column(editor.heard, "method"), ::testing::Each("textDocument/publishDiagnostics"));
  EXPECT_FALSE(editor.heard.back()["params"].contains("version"));
  EXPECT_THAT(editor.heard.back().dump(),
              ::testing::AllOf(HasSubstr("duplicate"), Not(HasSubstr("related")), Not(HasSubstr("href"))));
  EXPECT_EQ(editor.ask_at("hover", "a.sbl", 30)["contents"],
            (Json{{"kind", "plaintext"}, {"value", "const c: int = 1\n\nA *b*."}}));
  EXPECT_THAT(editing.ask("completion").dump(),
              ::testing::AllOf(HasSubstr("clamp"), Not(HasSubstr("${")), Not(HasSubstr("markdown")),
                               Not(HasSubstr("\"kind\":21"))));
  EXPECT_EQ(editor.ask_at("signatureHelp", "a.sbl", editor.buffers["a.sbl"].rfind(')'))["signatures"][0],
            (Json{{"label", "f()"}, {"parameters", Json::array()}}));
  const Json member = editing.ask("documentSymbol")[1];
  EXPECT_EQ(member["containerName"], "E");
  EXPECT_LE(member["kind"], 18);
  EXPECT_TRUE(editor.ask_at("rename", "a.sbl", 5, {{"newName", "F"}}).contains("changes"));
}

}  // namespace
}  // namespace gfc::test
