// The example game as people save it, and damaged at random.

#include <random>

#include "fuzz/mutation.h"
#include "project/languages.h"
#include "registry/registry.h"
#include "support/analysed.h"
#include "support/text.h"
#include "testing.h"

namespace gfc::test {
namespace {

using Resave = std::function<std::string(const std::string&)>;

Sources example_sources() {
  Sources sources;
  const Path root = source_root() / "examples";
  for (const std::string& name : files_under(root)) {
    if (name.ends_with("gfc.toml") || language_of(name) != nullptr) sources[name] = read_file(root / name);
  }
  return sources;
}

/// For ASCII text.
std::string utf16(const std::string& text, bool big_endian) {
  std::string bytes = big_endian ? "\xFE\xFF" : "\xFF\xFE";
  for (const char c : text) bytes += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
  return bytes;
}

std::string outside_strings(const std::string& text, std::string_view space, std::string_view open,
                            std::string_view close) {
  std::string result;
  bool is_inside = false;
  for (const char c : text) {
    if (c == '"') is_inside = !is_inside;
    result += c == '"' ? (is_inside ? open : close) : c == ' ' && !is_inside ? space : std::string_view(&c, 1);
  }
  return result;
}

const std::map<std::string, Resave>& ways_to_save() {
  static const std::map<std::string, Resave> ways{
      {"bom", [](const std::string& text) { return "\xEF\xBB\xBF" + text; }},
      {"utf16le", [](const std::string& text) { return utf16(replaced(text, "\n", "\r\n"), false); }},
      {"utf16be", [](const std::string& text) { return utf16(text, true); }},
      {"cr", [](const std::string& text) { return replaced(text, "\n", "\r"); }},
      {"cr_cr_lf", [](const std::string& text) { return replaced(text, "\n", "\r\r\n"); }},
      {"dos", [](const std::string& text) { return replaced(text, "\n", "\r\n") + '\x1A'; }},
      {"no_last_line_end", [](const std::string& text) { return text.substr(0, text.find_last_not_of('\n') + 1); }},
      {"tabs", [](const std::string& text) { return replaced(text, "  ", "\t"); }},
      {"word_processor", [](const std::string& text) { return outside_strings(text, "\u00A0", "“", "”"); }},
      {"windows_1252", [](const std::string& text) { return outside_strings(text, "\xA0", "\x93", "\x94"); }},
  };
  return ways;
}

/// Every output but the object files, whose traps record columns.
Sources outputs_of(const Resave& resave, const std::string& settings = "") {
  const Scratch folder;
  folder.copy_in(source_root() / "examples/words", "words");
  folder.copy_in(source_root() / "examples/film", "film");
  std::vector<Path> paths;
  for (const auto& [name, text] : example_sources()) {
    const bool is_settings = name.ends_with("gfc.toml");
    const Path path = folder.write(name, is_settings && !settings.empty() ? settings + text : resave(text));
    if (!is_settings) paths.push_back(path);
  }
  Project project;
  Sources outputs;
  for (const AnalysedUnit& unit : project.analyse_all(paths, 1)) {
    EXPECT_THAT(summaries(unit.diagnostics), IsEmpty());
    if (unit.analysis == nullptr) continue;
    for (Artifact& artifact : registry::artifacts_of(unit, project.files()))
      outputs[artifact.source->path().stem().string() + artifact.suffix] = std::move(artifact.bytes);
    if (const auto* behaviour = dynamic_cast<const ir::Behaviour*>(unit.analysis.get()))
      outputs[unit.paths[0].stem()] = behaviour->dump({.form = "ir"});
  }
  return outputs;
}

TEST(AsPeopleSaveIt, EveryFormBuildsTheSameBytes) {
  const Sources clean = outputs_of(std::identity());
  for (const auto& [name, resave] : ways_to_save()) {
    SCOPED_TRACE(name);
    EXPECT_TRUE(outputs_of(resave, name == "windows_1252" ? "encoding = 'windows-1252'\n" : "") == clean);
  }
}

TEST(AsPeopleSaveIt, ADecimalCommaThatCouldPassUnseenIsAWarningThatFormattingKeeps) {
  const Scratch folder;
  const std::string source = R"(fn pace(speed: float, pause: int = 0) -> float { return speed + pause }
fn add(a: int, b: int) -> int { return a + b }
monster A {
  start state s {
    print([1,5, -2,25], 0,5)
    print(pace(3,5), pace(3, 5), add(4,5))
    print(add(6,5, 2))
    wait
  }
}
)";
  folder.write("a.sbl", source);
  EXPECT_THAT(
      lines_of(folder.gfc({"check", "--format", "concise"}).out),
      ElementsAre(HasSubstr("5:12: warning: `1,5` is read as two numbers; write `1.5` for one, or `1, 5` for two"),
                  HasSubstr("warning: `2,25`"), HasSubstr("warning: `0,5`"), HasSubstr("warning: `3,5`"),
                  HasSubstr("the comma in `6,5` is no decimal point")));
  folder.shell("gfc fmt; gfc check --fix");
  EXPECT_EQ(folder.read("a.sbl"), source);
}

std::string damaged(std::string text, std::mt19937& random) {
  for (std::size_t edits = 1 + random() % 3; edits > 0; --edits)
    text = (random() % 3 == 0 ? fuzz::mutated_bytes : fuzz::mutated_text)(std::move(text), random);
  return text;
}

TEST(Damage, ToASourceGivesDiagnosticsWithPlacesOrElseOutputs) {
  std::mt19937 random(1);
  const Sources sources = example_sources();
  std::size_t found = 0;
  // The dictionary's sources are much alike, so a few stand for all.
  const auto is_sampled = [](const std::string& name) {
    return name.ends_with("/kick_actor8.sba") || name.ends_with("/kick_patient8.sba") || name.ends_with("/gull.meta");
  };
  for (const auto& [name, text] : sources) {
    if (name.starts_with("words/") && !is_sampled(name)) continue;
    const Scratch folder;
    for (const auto& [other, clean] : sources) {
      const bool is_needed = Path(other).stem() == Path(name).stem() || other.ends_with(".mlf") ||
                             other == "film/gfc.toml" || other.ends_with("creature.sbl");
      if (is_sampled(name) ? is_sampled(other) : is_needed && !is_sampled(other)) folder.write(other, clean);
    }
    for (int round = 0; round < 150; ++round) {
      SCOPED_TRACE(read_file(folder.write(name, damaged(text, random))));
      Project project;
      for (const Diagnostic& diagnostic : diagnose(project, folder.path(), false)) {
        ASSERT_LE(diagnostic.span.begin, diagnostic.span.end);
        ASSERT_LE(diagnostic.span.end, diagnostic.span.file->text().size());
        ++found;
      }
    }
  }
  EXPECT_GT(found, 0U);
}

}  // namespace
}  // namespace gfc::test
