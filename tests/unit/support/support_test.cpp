#include <random>

#include <gfc/atom_reader.h>
#include <gfc/atom_writer.h>

#include "project/glob.h"
#include "support/text.h"
#include "testing.h"

namespace gfc::test {
namespace {

using namespace std::string_literals;

TEST(Source, DecodesEachEncoding) {
  EXPECT_EQ(decode("\xEF\xBB\xBF\xC3\xA9").text, "é");
  EXPECT_EQ(decode("\xFF\xFE\xE9\x00\x3D\xD8\x00\xDE"s).text, "é😀");
  EXPECT_EQ(decode("\xFE\xFF\x00\xE9\xD8\x3D"s).text, "é\uFFFD");
  EXPECT_EQ(decode("\x93\xE9\x80\x94", "windows-1252").text, "“é€”");
  EXPECT_EQ(decode("a\r\n\x1A\r\n").text, "a\r\n");
  EXPECT_EQ(decode("a\0\0"s).text, "a");
}

TEST(Source, CountsLinesOfEveryKindAndColumnsInCodePoints) {
  const SourceFile file("f", "a\nb\r\nc\rd\r\r\né😀" + expanded("«400 × é»") + "!");
  EXPECT_EQ(file.line_count(), 5U);
  EXPECT_EQ(file.line(4).text(), "d");
  EXPECT_THAT(file.locate(static_cast<std::uint32_t>(file.text().find('!'))), ::testing::FieldsAre(5, 403));
}

TEST(Source, AnExtensionIsWhatTheStandardLibrarySaysItIs) {
  for (const Path path : {"", ".", "..", "a", ".a", "a.", "a.B", "..a", "a.b/", "a.b/c", "a/.b", "/a/b.c.D", "a/.."})
    EXPECT_EQ(extension_of(path), lower_case(path.extension().string())) << path;
}

/// By its definition.
std::size_t slow_edit_distance(std::string_view from, std::string_view to) {
  if (from.empty() || to.empty()) return from.size() + to.size();
  const auto after = [&](std::size_t ours, std::size_t theirs) {
    return slow_edit_distance(from.substr(ours), to.substr(theirs));
  };
  const std::size_t least = std::min({after(1, 0) + 1, after(0, 1) + 1, after(1, 1) + (from[0] == to[0] ? 0 : 1)});
  const bool is_swap = from.size() > 1 && to.size() > 1 && from[0] == to[1] && from[1] == to[0];
  return is_swap ? std::min(least, after(2, 2) + 1) : least;
}

TEST(Text, TheShortCutsOfASearchForSlipsMissNone) {
  std::mt19937 random(1);
  const auto word = [&] {
    std::string text(1 + random() % 5, ' ');
    for (char& c : text) c = "abcA1"[random() % 5];
    return text;
  };
  for (int round = 0; round < 1'000; ++round) {
    const std::string one = word(), other = word();
    const std::size_t distance = slow_edit_distance(lower_case(one), lower_case(other));
    ASSERT_EQ(edit_distance(lower_case(one), lower_case(other)), distance) << one << ' ' << other;
    ASSERT_EQ(nearest(one, {other}).has_value(), one != other && distance <= (one.size() + 1) / 3)
        << one << ' ' << other;
    ASSERT_EQ(same_ignoring_case(one, other), distance == 0) << one << ' ' << other;
  }
}

TEST(Text, QuotingRoundTrips) {
  std::mt19937 random(1);
  const std::vector<std::string> pieces{"\"", "\\", "n", "\n", "\t", "”", "é"};
  for (int round = 0; round < 500; ++round) {
    std::string text;
    while (random() % 6 != 0) text += pieces[random() % pieces.size()];
    EXPECT_EQ(unquote(quote(text, "nt"), "nt"), text);
    EXPECT_EQ(unquote(quote(text)), text);
  }
}

TEST(Text, SuggestsOnlyPlausibleNames) {
  EXPECT_EQ(nearest("haeding", {"pos", "heading"}), "heading");
  EXPECT_EQ(nearest("POS", {"pos", "heading"}), "pos");
  EXPECT_EQ(nearest("colour", {"pos", "heading"}), std::nullopt);
}

/// The widths are those of Unicode's EastAsianWidth.txt, and none for a mark or a joiner.
TEST(Text, TakesAsManyCellsAsATerminalGivesIt) {
  const std::map<std::string, std::size_t> widths{
      {"a→é", 3},     {"✅", 2},       {"🥱", 2},           {"日本", 4}, {"ｱ", 1},   {"␀", 1},
      {"e\u0301", 1}, {"a\u200Db", 2}, {"\u0E01\u0E31", 1}, {"\té", 2},  {"\xFF", 1}};
  for (const auto& [text, width] : widths) EXPECT_EQ(width_of(text), width) << text;
}

TEST(Text, FoldsTheCaseOfEveryScript) { EXPECT_EQ(case_folded("КОТ Σς É"), "кот σσ é"); }

TEST(Text, IsMadeSafeForATerminal) { EXPECT_EQ(printable("a\x1B\x7F\u009B\xC2é"), "a␛\uFFFD\uFFFD\uFFFDé"); }

TEST(Text, ChangesTheCaseOfAccentedLetters) {
  EXPECT_EQ(upper_case("café÷ßþ"), "CAFÉ÷ßÞ");
  EXPECT_EQ(lower_case("À×Z"), "à×z");
}

TEST(Atoms, AreBigEndianPaddedAndReadBack) {
  runtime::AtomWriter out;
  out.atom("OUTR", [&] {
    out.atom("INNR", [&] { out.text("hi"); });
    out.u16(0x102);
  });
  const std::string bytes = out.take();
  EXPECT_EQ(bytes, "OUTR\0\0\0\x1CINNR\0\0\0\x10\0\0\0\2hi\0\0\1\2\0\0"s);

  runtime::AtomReader file(runtime::as_bytes(bytes));
  runtime::AtomReader outer = file.open("OUTR");
  EXPECT_EQ(outer.open("INNR").text(), "hi");
  EXPECT_EQ(outer.u16(), 0x102);
  EXPECT_FALSE(file.failed());
  EXPECT_EQ(outer.u32(), 0U);
  EXPECT_TRUE(file.failed());
}

TEST(Glob, MatchesAsGitDoes) {
  const auto covers = [](const char* pattern, const char* file) {
    return Glob("/p", pattern).covers(Path("/p") / file);
  };
  EXPECT_TRUE(covers("*.sif", "a/b.sif"));
  EXPECT_TRUE(covers("old/", "a/old/b.sif"));
  EXPECT_TRUE(covers("old/**", "old/a/b.sif"));
  EXPECT_TRUE(covers("a/**/[bc].sif", "a/b.sif"));
  EXPECT_FALSE(covers("/b.sif", "a/b.sif"));
  EXPECT_FALSE(covers("old/**", "a/old/b.sif"));
  EXPECT_FALSE(covers("b.sif/", "b.sif"));
  EXPECT_FALSE(covers("a/*.sif", "a/b/c.sif"));
}

TEST(Project, ACancelledAnalysisGivesNothing) {
  const Scratch folder;
  const std::stop_source stop;
  stop.request_stop();
  const AnalysedUnit unit = Project().analyse(folder.write("a.sba", "Nonsense"), stop.get_token());
  EXPECT_EQ(unit.analysis, nullptr);
  EXPECT_THAT(unit.diagnostics, IsEmpty());
}

}  // namespace
}  // namespace gfc::test
