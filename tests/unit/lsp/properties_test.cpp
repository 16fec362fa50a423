// What must hold for any place in the example game, and for any edits of it.

#include <random>
#include <regex>
#include <set>

#include "editing.h"
#include "project/languages.h"

namespace gfc::test {
namespace {

/// The example game, of whose dictionary only a few scripts and characters are edited.
class Game {
 public:
  explicit Game(const char* encoding = "utf-16") : editor(copy(), declaring(encoding)) {}

  Scratch folder;
  Strings sources;
  Editor editor;

 private:
  static Json declaring(const char* encoding) {
    Json capabilities = all_capabilities();
    capabilities["general"]["positionEncodings"][0] = encoding;
    return capabilities;
  }

  const Scratch& copy() {
    folder.copy_in(source_root() / "examples", ".");
    for (const std::string& name : files_under(folder.path())) {
      const bool is_chosen =
          !name.starts_with("words/") || name.find("/eat_") != std::string::npos || name.ends_with("cat.meta");
      if (language_of(name) != nullptr && is_chosen) sources.push_back(name);
    }
    return folder;
  }
};

/// Makes the slips of a person at a keyboard, and worse.
class Typist {
 public:
  Typist(Editor& editor, std::uint32_t seed) : random_(seed), editor_(editor) {}

  std::size_t below(std::size_t limit) { return random_() % limit; }

  /// Gives where.
  std::size_t edit(const std::string& name) {
    static const Strings pieces{"",   "",  "x", " ", "\n", "\r\n", "{", "}",  "(", "[",
                                "\"", ",", "=", ".", "/*", "#",    "é", "😀", "7"};
    if (!editor_.buffers.contains(name)) editor_.open(name, editor_.text_of(name));
    const std::string& text = editor_.buffers[name];
    const std::size_t begin = between_characters(text, below(text.size() + 1));
    const std::size_t end = between_characters(text, std::min(begin + below(2) * below(24), text.size()));
    const std::string& piece = pieces[below(pieces.size())];
    editor_.replace(name, begin, end, piece);
    return begin + piece.size();
  }

 private:
  static std::size_t between_characters(const std::string& text, std::size_t offset) {
    while (offset > 0 && offset < text.size() && (!starts_code_point(text[offset]) || text[offset - 1] == '\r'))
      ++offset;
    return offset;
  }

  std::mt19937 random_;
  Editor& editor_;
};

/// "file:line:column-line:column severity code message", with columns in code points.
std::multiset<std::string> published(Editor& editor, const Scratch& folder) {
  std::multiset<std::string> shown;
  for (const auto& [name, list] : editor.diagnostics) {
    const std::string text = language_of(name) != nullptr || name == "gfc.toml" ? editor.text_of(name) : "";
    const SourceFile file(folder.path() / name, text);
    for (const Json& each : list) {
      const auto place = [&](const char* end) {
        return file.locate(static_cast<std::uint32_t>(editor.offset_of(text, each["range"][end])));
      };
      shown.insert(formatted("{}:{}:{}-{}:{} {} {} {}", name, place("start").line, place("start").column,
                             place("end").line, place("end").column, each["severity"] == 1 ? "error" : "warning",
                             each["code"].dump(), each["message"].dump()));
    }
  }
  return shown;
}

std::multiset<std::string> checked(const Scratch& folder) {
  std::multiset<std::string> shown;
  const Json report = Json::parse(folder.gfc({"check", "--format", "json"}).out);
  for (const Json& each : report["diagnostics"]) {
    shown.insert(formatted("{}:{}:{}-{}:{} {} {} {}", each["file"].get<std::string>(), each["line"].dump(),
                           each["column"].dump(), each["end_line"].dump(), each["end_column"].dump(),
                           each["severity"].get<std::string>(), each["code"].dump(), each["message"].dump()));
  }
  return shown;
}

class RandomEdits : public ::testing::TestWithParam<std::uint32_t> {};

TEST_P(RandomEdits, EndInTheDiagnosticsOfCheck) {
  Game game(GetParam() % 2 == 0 ? "utf-16" : "utf-8");
  Editor& editor = game.editor;
  Typist typist(editor, GetParam());
  game.sources.emplace_back("gfc.toml");
  for (int step = 0; step < 150; ++step) {
    std::string& name = game.sources[typist.below(game.sources.size())];
    const std::size_t choice = typist.below(20);
    const Path path = game.folder.path() / name;
    if (choice == 0 && editor.buffers.contains(name)) {
      editor.close(name);
    } else if (choice == 1) {
      game.folder.write(name, editor.text_of(name));
    } else if (choice == 2 && !editor.buffers.contains(name)) {
      name = Path(name).replace_filename("x" + path.filename().string());
      rename(path, game.folder.path() / name);
    } else if (choice == 3 && !editor.buffers.contains(name)) {
      game.folder.write(name, editor.text_of(name).substr(editor.text_of(name).find('\n') + 1));
    } else if (choice == 4) {
      editor.settle();
    } else {
      typist.edit(name);
    }
  }
  editor.notify("workspace/didChangeWatchedFiles");
  editor.settle();
  for (const auto& [name, text] : editor.buffers) game.folder.write(name, text);
  const auto expected = checked(game.folder);
  EXPECT_GT(expected.size(), 10);
  EXPECT_EQ(published(editor, game.folder), expected);
}

/// Throws for one that is not in its file.
void visit_ranges(const Editor& editor, const std::string& name, const Json& json) {
  if (json.is_object() && json.contains("start") && json.contains("end"))
    return void(editor.show(editor.uri(name), json));
  if (!json.is_structured()) return;
  const std::string own = json.is_object() && json.contains("uri") ? editor.name_of(json["uri"]) : name;
  for (const Json& part : json) visit_ranges(editor, own, part);
}

TEST_P(RandomEdits, LeaveEveryRequestAnswerable) {
  Game game;
  Typist typist(game.editor, GetParam());
  for (int step = 0; step < 40; ++step) {
    const std::string& name = game.sources[typist.below(game.sources.size())];
    const std::size_t offset = typist.edit(name);
    for (const char* method : {"completion", "signatureHelp", "hover", "definition", "documentHighlight",
                               "documentSymbol", "foldingRange", "documentLink", "formatting"})
      ASSERT_NO_THROW(visit_ranges(game.editor, name, game.editor.ask_at(method, name, offset)))
          << method << " in " << name;
  }
}

INSTANTIATE_TEST_SUITE_P(Server, RandomEdits, ::testing::Values(1, 2));

/// The names in a file that the server colours as such.
struct Name {
  std::size_t offset;
  std::string text;
  bool is_declaration;
};

std::vector<Name> names_in_file(Editor& editor, const std::string& name) {
  const std::string text = editor.text_of(name);
  const Json& types = editor.capabilities["semanticTokensProvider"]["legend"]["tokenTypes"];
  const std::vector<std::size_t> data = editor.ask_at("semanticTokens/full", name, 0)["data"];
  std::vector<Name> names;
  for (std::size_t i = 0, line = 0, character = 0; i < data.size(); i += 5) {
    line += data[i];
    character = data[i + 1] + (data[i] == 0 ? character : 0);
    const Json& type = types[data[i + 3]];
    if (type == "comment" || type == "string" || type == "number" || type == "keyword") continue;
    const std::size_t offset = editor.offset_of(text, {{"line", line}, {"character", character}});
    names.push_back({offset, text.substr(offset, data[i + 2]), data[i + 4] % 2 == 1});
  }
  return names;
}

TEST(Server, WouldHaveOfferedEachNameInTheExamples) {
  Game game;
  Editor& editor = game.editor;
  std::size_t tried = 0;
  for (const std::string& name : game.sources) {
    if (name.ends_with(".net") || name.ends_with(".xrf")) continue;
    const std::string text = editor.text_of(name);
    editor.open(name, text);
    std::set<std::string> seen;
    for (const Name& use : names_in_file(editor, name)) {
      if (use.is_declaration || !seen.insert(use.text).second) continue;
      // The rest of its line, with any brace in it, has yet to be typed.
      const std::size_t end = text.find('\n', use.offset);
      editor.replace(name, use.offset, end, "");
      Strings labels = column(editor.ask_at("completion", name, use.offset)["items"], "label");
      for (std::string& label : labels) label = lower_case(label);
      EXPECT_THAT(labels, Contains(lower_case(use.text)))
          << name << ": " << text.substr(text.rfind('\n', use.offset), 80);
      editor.replace(name, use.offset, use.offset, text.substr(use.offset, end - use.offset));
      ++tried;
    }
  }
  EXPECT_GT(tried, 200);
}

TEST(Server, RenamesEachNameInTheExamplesWithoutChangingWhatTheyDo) {
  Game game;
  Editor& editor = game.editor;
  std::size_t renamed = 0;
  for (const std::string& name : game.sources) {
    std::vector<Name> names = names_in_file(editor, name);
    for (std::size_t i = 0; i < names.size(); ++i) {
      const Name next = names[i];
      if (!next.is_declaration || next.text.ends_with("zz")) continue;
      // A monster's first letter changes too, although maps place it by that.
      const bool is_capitalised_sbl = name.ends_with(".sbl") && next.text.front() >= 'A' && next.text.front() <= 'Z';
      const std::string new_name = (is_capitalised_sbl ? "Z" : "") + next.text + "zz";
      const Json reply =
          editor.request("textDocument/rename", editor.parameters_at(name, next.offset, {{"newName", new_name}}));
      if (reply.contains("error")) {
        EXPECT_THAT(reply["error"]["message"], HasSubstr("cannot be renamed, because")) << name;
        continue;
      }
      editor.apply(reply["result"]);
      names = names_in_file(editor, name);
      ++renamed;
    }
  }
  EXPECT_GT(renamed, 100);
  // An expectation holds a tag as a text of the JSON, which a rename leaves to the author.
  const std::regex expected_tag(R"re((\.tag (==|contains|not contains) "\w+)")re");
  for (const auto& [name, text] : editor.buffers)
    game.folder.write(name, std::regex_replace(text, expected_tag, "$1ZZ\""));
  EXPECT_THAT(checked(game.folder), IsEmpty());
  const Finished tested = game.folder.gfc({"test", "--engine", "interpreter"});
  EXPECT_EQ(tested.status, 0) << tested.out;
}

}  // namespace
}  // namespace gfc::test
