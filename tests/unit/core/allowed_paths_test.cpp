// What a source can take into an output or a page: only the files of its project.

#include "support/analysed.h"
#include "testing.h"

namespace gfc::test {
namespace {

class Outside : public ::testing::Test, public Scratch {
 protected:
  Outside() { write("private/key.voc", secret); }

  void write_film(const std::string& name, const std::string& voice) const {
    write(name, formatted("FILM a\nTYPE SHOT\nLINK END\nTRACK\n0 1 \"{}\" \"\" 0 0 0 0 0 0\n", voice));
  }

  void expect_refusal(const std::string& command, int status) const {
    const Finished run = shell(command);
    EXPECT_EQ(run.status, status) << command;
    EXPECT_THAT(run.out + run.err, HasSubstr("leads outside")) << command;
    EXPECT_THAT(run.out + run.err, Not(HasSubstr(secret))) << command;
    EXPECT_FALSE(exists(path() / "out")) << command;
  }

  static constexpr const char* secret = "hunter2";
};

TEST_F(Outside, AVoiceFileIsRefusedHoweverItIsReached) {
  ASSERT_EQ(shell("mkdir game && ln -s ../private/key.voc game/a.voc && ln -s ../private game/voices").status, 0);
  for (const bool has_settings : {false, true}) {
    if (has_settings) write("game/gfc.toml", "");
    for (const char* voice : {"../private/key.voc", R"(..\PRIVATE\key.voc)", "a.voc", "voices/key.voc"}) {
      write_film("game/a.mlf", voice);
      expect_refusal("gfc build game -o out", 1);
      expect_refusal("gfc mkaux game/a.mlf -o out", 1);
    }
  }
  write_film("game/a.mlf", (path() / "private/key.voc").string());
  EXPECT_THAT(gfc({"build", "game", "-o", "out"}).err, HasSubstr("film/missing-voice"));
  EXPECT_THAT(read("out/a.aux"), Not(HasSubstr(secret)));
}

TEST_F(Outside, TheSettingsSayWhatBelongsToTheProject) {
  write_film("game/a.mlf", "../private/key.voc");
  for (const auto& [name, text] : Sources{{"game/gfc.toml", R"(assets = ["../private"])"}, {"gfc.toml", ""}}) {
    const Path settings = write(name, text);
    EXPECT_EQ(shell("rm -rf out && gfc build game -o out").status, 0) << name;
    EXPECT_THAT(read("out/a.aux"), HasSubstr(secret));
    remove(settings);
  }
}

TEST_F(Outside, AProjectThatIsMirroredWithLinksStillBuilds) {
  write("real/gfc.toml", "");
  write("real/voices/a.voc", "halt");
  write_film("real/film/a.mlf", "../voices/a.voc");
  write("real/ai/a.sbl", "use b");
  write("real/ai/b.sbl", "");
  const Finished run = shell(R"(cp -rs "$PWD/real" mirror && ln -s real alias && gfc build mirror -o out --emit c &&
                                gfc build alias -o out --emit c && gfc preview mirror/ai/a.sbl -o a.html)");
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(read("out/film/a.aux"), HasSubstr("halt"));
}

TEST_F(Outside, AModuleOrAPatientIsRefused) {
  write("game/gfc.toml", "");
  write("game/a.sbl", "use m");
  write("private/m.sbl", formatted("const word = \"{}\"", secret));
  expect_refusal("ln -s ../private/m.sbl game && gfc build game/a.sbl -o out", 1);
  write("private/p.sba", secret);
  for (const Path& patient : {Path("../private/p.sba"), path() / "private/p.sba"}) {
    write("game/a.sba", formatted("# gfc: test --patient '{}' => duration == 0", patient.string()));
    expect_refusal("gfc test game/a.sba", 1);
  }
  write("game/gfc.toml", "[sbl]\npaths = [\"../private\"]");
  EXPECT_EQ(gfc({"check", "game/a.sbl"}).status, 0);
}

TEST_F(Outside, NoLinkBringsAFileIntoAPage) {
  write("clean/a.sbl", "use arena\nmonster A { start state s { wait } }");
  write("clean/hal.sif", "");
  write("clean/a.axi", "");
  ASSERT_EQ(gfc({"new", "dictionary", "clean/words"}).status, 0);
  const std::string greet = "animate 'The cat greeted the robot on the beach.' --dictionary words";
  const Sources commands{{"a.map", "preview a.sbl"},
                         {"hal110a.sif", "preview hal.sif"},
                         {"a.net", "preview a.axi"},
                         {"gfc.toml", "preview hal.sif"},
                         {"words/Metadata/cat.meta", "preview words/Actions/greet_actor0.sba"},
                         {"words/Backgrounds/beach.wav", greet}};
  const std::string afresh = "rm -rf game && cp -r clean game && cd game && ";
  for (const auto& [link, command] : commands)
    expect_refusal(formatted("{}ln -sf \"$OLDPWD/private/key.voc\" {} && gfc {} -o ../out", afresh, link, command), 2);
  expect_refusal(
      afresh + "mv words/Images ../private && ln -s ../../private/Images words && gfc " + greet + " -o ../out", 2);
  write("game/gfc.toml", R"(assets = ["../private"])");
  EXPECT_EQ(shell("cd game && gfc " + greet + " -o ../out").status, 0);
}

TEST_F(Outside, WhatTheCommandLineNamesIsAlwaysRead) {
  write("game/gfc.toml", "");
  write("game/a.sbl", "use arena\nmonster A { start state s { wait } }");
  write("private/a.map", "#@.A#");
  EXPECT_EQ(gfc({"preview", "game/a.sbl", "--map", "private/a.map", "--ticks", "1", "-o", "a.html"}).status, 0);
}

}  // namespace
}  // namespace gfc::test
