// A file is UTF-8 unless a byte order mark or gfc.toml says otherwise.

#include <random>

#include "support/text.h"
#include "testing.h"

namespace gfc::test {
namespace {

class Encodings : public ::testing::Test, public Scratch {
 protected:
  static std::string film_saying(std::string_view subtitle) {
    return formatted("FILM a\nTYPE SHOT\nLINK END\nTRACK\n0 9 \"\" \"{}\" 0 0 0 0 0 0\n", subtitle);
  }
};

TEST_F(Encodings, AStrayByteIsAnErrorWithItsPlaceAndTheLineToAdd) {
  write("a.mlf", film_saying("Zoë") + "# é \x92\n");
  const Finished run = gfc({"build", "-o", "out", "--format", "concise"});
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(lines_of(run.err), ElementsAre(::testing::AllOf(HasSubstr("a.mlf:6:5: error: the byte 0x92 is not valid"),
                                                              HasSubstr("`encoding = \"windows-1252\"`"))));
  EXPECT_FALSE(exists(path() / "out"));
}

TEST_F(Encodings, EveryKindOfTextIsHeldToIt) {
  ASSERT_EQ(gfc({"new", "dictionary", "words"}).status, 0);
  write("user.sbl", "use module\n");
  write("rat.sbl", "use arena\nmonster Rat { start state sit { wait 1 } }\n");
  write("f.axi", "");
  write("in/a.sba", "");
  for (const auto& [file, command] :
       std::vector<std::pair<std::string, std::string>>{{"a.sif", "check a.sif"},
                                                        {"a.movie", "fmt a.movie"},
                                                        {"f.net", "check f.axi"},
                                                        {"module.sbl", "check user.sbl"},
                                                        {"cave.map", "run rat.sbl --map cave.map"},
                                                        {"story.txt", "animate --file story.txt --dictionary words"},
                                                        {"words/Metadata/cat.meta", "check words"},
                                                        {"in/gfc.toml", "check in"}}) {
    write(file, "\n \xEB\n");
    const Finished run = shell("gfc " + command);
    EXPECT_EQ(run.status, 1) << command;
    EXPECT_THAT(run.out + run.err, ::testing::AllOf(HasSubstr("gfc/wrong-encoding"), HasSubstr(file + ":2:2")));
    EXPECT_EQ(read(file), "\n \xEB\n");
  }
}

TEST_F(Encodings, AMarkBeatsAnOverrideWhichBeatsTheProjects) {
  write("gfc.toml", "encoding = 'windows-1252'\n[[override]]\npaths = ['ru']\nencoding = 'windows-1251'\n");
  write("a.mlf", film_saying("Zo\xEB"));
  write("ru/b.mlf", film_saying("\xC7\xEE\xFF"));
  write("ru/c.mlf", "\xEF\xBB\xBF" + film_saying("Zoë"));
  ASSERT_EQ(gfc({"build", "-o", "out"}).status, 0);
  EXPECT_THAT(read("out/a.aux"), HasSubstr("Zoë"));
  EXPECT_THAT(read("out/ru/b.aux"), HasSubstr("Зоя"));
  EXPECT_THAT(read("out/ru/c.aux"), HasSubstr("Zoë"));
  ASSERT_EQ(gfc({"mkaux", "out/ru/b.mlf", "-o", "again.aux"}).status, 0);
  EXPECT_EQ(read("again.aux"), read("out/ru/b.aux")) << "a built master list is read as it was written";
}

TEST_F(Encodings, ANameThatIconvLacksOrThatWouldHideMistakesIsRefused) {
  write("a.sba", "");
  for (const char* value : {"'klingon'", "''", "'utf-8//IGNORE'", "1252"}) {
    write("gfc.toml", formatted("encoding = {}", value));
    EXPECT_THAT(gfc({"check"}).out, HasSubstr("gfc/invalid-setting")) << value;
  }
}

TEST_F(Encodings, AnEditorsTextIsUtf8WhateverTheFiles) {
  write("gfc.toml", "encoding = 'windows-1252'");
  write("a.mlf", film_saying("Zo\xEB"));
  write("unsaved.json", formatted(R"({{"a.mlf": {}}})", quote(film_saying("Chloé"), "n")));
  EXPECT_THAT(shell("gfc preview a.mlf --unsaved --format json -o - < unsaved.json").out, HasSubstr("Chloé"));
}

/// `first_code_point` is the independent reading.
TEST(Decoding, AnyBytesGiveWellFormedTextAndTheirFirstInvalidOne) {
  constexpr std::string_view alphabet = "a\x80\x8F\x90\xA0\xBF\xC0\xC3\xE0\xED\xEF\xF0\xF4\xF5\xF8";
  const auto valid_part = [](std::string_view text) {
    std::size_t size = 0;
    while (size < text.size() && first_code_point(text.substr(size)).size != 0)
      size += first_code_point(text.substr(size)).size;
    return size;
  };
  std::mt19937 random(1);
  for (int round = 0; round < 5000; ++round) {
    // Some lie across the end of the decoder's buffer.
    std::string bytes(round % 50 == 0 ? 1022 : 1, 'a');
    for (auto count = random() % 6; count > 0; --count) bytes += alphabet[random() % alphabet.size()];
    const DecodedText decoded = decode(bytes);
    ASSERT_EQ(valid_part(decoded.text), decoded.text.size());
    ASSERT_EQ(decoded.first_invalid ? decoded.first_invalid->offset : decoded.text.size(), valid_part(bytes));
    ASSERT_EQ(decoded.text.substr(0, valid_part(bytes)), bytes.substr(0, valid_part(bytes)));
  }
}

}  // namespace
}  // namespace gfc::test
