// Files' names as other systems store them, and other locales.

#include <gfc/accents.h>

#include "support/text.h"
#include "testing.h"

namespace gfc::test {
namespace {

class FileNames : public ::testing::Test, public Scratch {};

TEST(Accents, AreComposedAsUnicodeComposesThem) {
  EXPECT_EQ(runtime::with_composed_accents("E\u0301te\u0301 \u0438\u0306 e\u0323\u0302 \u304B\u3099"),
            "\u00C9t\u00E9 \u0439 \u1EC7 \u304C");
  for (const char* kept : {"", "\u0301q\u0301", "caf\xE9\x80", "\U0001F600\u0301"})
    EXPECT_EQ(runtime::with_composed_accents(kept), kept);
}

TEST_F(FileNames, AVoiceIsFoundHoweverItsNameIsStored) {
  for (const char* typed : {"caf\u00E9.voc", "cafe\u0301.voc"}) {
    write("a.mlf", formatted("FILM a\nTYPE SHOT\nLINK END\nTRACK\n0 1 \"{}\" \"\" 0 0 0 0 0 0\n", typed));
    for (const char* stored : {"CAF\u00C9.VOC", "Cafe\u0301.voc", "caf\xE9.voc"}) {
      const Path voice = write(stored, "spoken");
      EXPECT_EQ(gfc({"mkaux", "a.mlf", "-o", "a.aux"}).status, 0);
      EXPECT_THAT(read("a.aux"), HasSubstr("spoken")) << typed << stored;
      remove(voice);
    }
  }
}

TEST_F(FileNames, ADictionaryFromMacOsKnowsTheWordsThatAreTyped) {
  write("Metadata/Ame\u0301lie.meta", "head = none\njaw = none");
  write("Images/ame\u0301lie_body.png", with_media("(a picture)\n"));
  write("Actions/flambe\u0301_actor0.sba", "Idle: 1, o\u00F9.wav");
  write("SFX/ou\u0300.wav", with_media("(a sound)\n"));
  EXPECT_EQ(gfc({"check"}).out, "no errors or warnings in 2 files\n");
  const Finished run = gfc({"animate", "Am\u00E9lie flamb\u00E9.", "--engine", "interpreter"});
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(run.out, HasSubstr("ou\u0300.wav"));
}

TEST_F(FileNames, AnyNameBuildsTheSameBytes) {
  const std::vector<std::string> names{"a b", "\u00E9", "e\u0301x", "caf\xE9", "-x", "Q\"*"};
  for (const std::string& name : names) {
    for (const char* extension : {"AXI", "Net", "xrf"}) {
      write(formatted("{}.{}", name, extension),
            read_file(source_root() / "examples/film" / ("night." + lower_case(extension))));
    }
  }
  ASSERT_EQ(gfc({"build", ".", (source_root() / "examples/film/night.axi").string(), "-o", "out"}).status, 0);
  for (const std::string& name : names) {
    for (const std::string extension : {".ply", ".aux", ".map.json"})
      EXPECT_EQ(read("out/" + (name + extension)), read("out/night" + extension)) << name;
  }
}

TEST_F(FileNames, SettingsTakeLettersOfAnyScript) {
  for (const std::string letter : {"\u00E9", "\u0416", "\u3042", "\uFB4F"}) {
    write(letter + ".sba", "Nonsense");
    write("kept.sba", "");
    // After such a line end, TOML drops white space.
    write("gfc.toml", "exclude = [\"\"\"\\\n  " + letter + ".sba\"\"\"]");
    EXPECT_EQ(gfc({"check", "--list-files"}).out, "kept.sba\n");
    write("gfc.toml", letter + " = 1");
    EXPECT_THAT(gfc({"check", "kept.sba"}).out, HasSubstr("gfc/invalid-setting"));
    remove(path() / (letter + ".sba"));
  }
}

/// Turkish has a decimal comma, and an `I` whose small letter is not `i`.
TEST(Locales, AGameThatSetsOneGetsTheSameFromTheLibraries) {
  const Scratch folder;
  if (folder.shell("localedef -i tr_TR -f ISO-8859-9 ./tr").status != 0) GTEST_SKIP() << "no Turkish locale";
  folder.write("I.SBL", "monster I { start final state s { print(1.5, vec(0.25, 1e3), 0.2s) } }");
  folder.write("game.c", R"(
    #include <locale.h>
    #include <stdio.h>
    #include <gfc/jit.h>
    int main(void) {
      if (!setlocale(LC_ALL, "tr")) return 1;
      fprintf(stderr, "%.1f\n", 0.5);
      gfc_jit *jit = gfc_jit_create(NULL, 0, GFC_JIT);
      if (!gfc_jit_load(jit, "I.SBL", NULL)) return 2;
      const gfc_crowd *crowd = gfc_jit_spawn(jit, "I", 1, 0, 0);
      crowd->type->tick_all(crowd->monsters, crowd->count, NULL);
      gfc_jit_destroy(jit);
    })");
  EXPECT_EQ(folder.shell("cc game.c -lgfc && LOCPATH=$PWD ./a.out").err, "0,5\nmonster 0: 1.5 [0.25, 1000.0] 5\n");
}

}  // namespace
}  // namespace gfc::test
