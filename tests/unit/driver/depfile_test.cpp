// What `gfc build` does for the build systems that run it.

#include "testing.h"

namespace gfc::test {
namespace {

class Depfile : public ::testing::Test, public Scratch {
 protected:
  std::vector<std::string> prerequisites(const std::string& source) const {
    const Finished run = gfc({"build", source, "-o", "out", "--depfile", "out/rule.d"});
    EXPECT_EQ(run.status, 0) << run.err;
    std::vector<std::string> names;
    for (const std::string& line : lines_of(read("out/rule.d"))) {
      if (line.starts_with("  ")) names.push_back(replaced(replaced(line + '\n', " \\\n", ""), "\n", "").substr(2));
    }
    return names;
  }
};

TEST_F(Depfile, NamesWhatWasReadAndTheFoldersInWhichANewFileWouldCount) {
  write("game/gfc.toml", "[sbl]\npaths = [\"lib\"]\n");
  write("game/a.sbl", "use used\n");
  for (const char* name : {"game/lib/used.sbl", "game/lib/unused.sbl"}) write(name, "const a = 1\n");
  EXPECT_THAT(prerequisites("game/a.sbl"), ElementsAre("game/a.sbl", "game/gfc.toml", "game/lib/used.sbl"));
  EXPECT_THAT(read("out/rule.d"), ::testing::StartsWith("out/a.h out/a.o: \\\n"));
  EXPECT_THAT(prerequisites("game/lib"),
              ElementsAre("game/gfc.toml", "game/lib", "game/lib/unused.sbl", "game/lib/used.sbl"));

  write("film/a.mlf", "FILM a\nTYPE SHOT\nLINK END\nTRACK\n0 9 \"voices\\hi.wav\" \"\" 0 0 0 0 0 0\n");
  write("film/voices/other.wav", "");
  EXPECT_THAT(prerequisites("film/a.mlf"), ElementsAre("film", "film/a.mlf", "film/voices"));
  write("film/voices/HI.WAV", with_media("(a sound)\n"));
  // A translation or a clip may still turn up beside the film.
  EXPECT_THAT(prerequisites("film/a.mlf"), ElementsAre("film", "film/a.mlf", "film/voices/HI.WAV"));

  ASSERT_EQ(gfc({"new", "dictionary", "words"}).status, 0);
  EXPECT_THAT(prerequisites("words/Metadata/cat.meta"),
              ::testing::IsSupersetOf({"words/Actions", "words/Actions/greet_actor0.sba", "words/Images/cat_jaw.png"}));
}

TEST_F(Depfile, NeverReplacesAFileThatWasRead) {
  write("a.sba", "Idle: 1");
  write("gfc.toml", "");
  for (const char* name : {"a.sba", "unread.sbl", "gfc.toml", "out/a.o"})
    EXPECT_EQ(gfc({"build", "a.sba", "-o", "out", "--depfile", name}).status, 2) << name;
  EXPECT_THAT(files_under(path()), ElementsAre("a.sba", "gfc.toml"));
}

TEST_F(Depfile, AnOutputWithTheSameBytesIsNotTouched) {
  write("a.movie", "fps 1");
  write("b.movie", "fps 1");
  ASSERT_EQ(shell("gfc build -o out && touch -d 2001-01-01 out/*").status, 0);
  write("a.movie", "fps 1  # as before");
  write("b.movie", "fps 2");
  EXPECT_EQ(shell("gfc build -o out >/dev/null && find out -name '*.keys' -newermt 2002-01-01").out, "out/b.keys\n");
}

TEST_F(Depfile, MakeNoticesANewSourceInAnyFolderThatWasWalked) {
  if (lacks_tool("make --version")) GTEST_SKIP() << "make is not on PATH";
  for (const char* folder : {"copy (2)", "a;b", "a|b", "a=b", "100%"}) write(Path(folder) / "a.movie", "fps 1");
  write("Makefile", "stamp:\n\t@gfc build -o out --depfile rule.d --depfile-target $@ && touch $@\n-include rule.d\n");
  const std::string back_date = "find . -exec touch -d 2001-01-01 {} +; ";
  EXPECT_EQ(shell("make -s;" + back_date + "make -s").out, "wrote 10 files to out\n");
  EXPECT_EQ(shell("cp a=b/a.movie .; make -s").out, "wrote 12 files to out\n");
  EXPECT_EQ(shell(back_date + "cp a.movie 'a;b/b.movie'; make -s").out, "wrote 14 files to out\n");
}

class BuildTool : public ::testing::TestWithParam<std::string> {};

TEST_P(BuildTool, RunsGfcAgainOnlyForWhatItRead) {
  if (lacks_tool(GetParam() + " --version")) GTEST_SKIP() << GetParam() << " is not on PATH";
  const Scratch folder;
  folder.write("a.sbl", "use lib\n");
  folder.write("gfc.toml", "[sbl]\npaths = [\"é #1 $x: y\"]\n");
  for (const char* name : {"é #1 $x: y/lib.sbl", "other.sbl"}) folder.write(name, "const a = 1\n");
  const std::string command =
      "gfc build a.sbl -o out --depfile out/a.d --depfile-target out/a.stamp && touch out/a.stamp";
  folder.write("Makefile", "out/a.stamp:\n\t" + command + "\n-include out/a.d\n");
  folder.write("build.ninja", "rule gfc\n  command = " + command + "\n  depfile = out/a.d\nbuild out/a.stamp: gfc\n");
  const auto builds_after = [&](const std::string& change) {
    // Dated back, so that no two steps can fall within one tick of the disk's clock.
    const Finished run = folder.shell(
        formatted("find . -type f -exec touch -d 2001-01-01 {{}} +; {}; {} out/a.stamp", change, GetParam()));
    EXPECT_EQ(run.status, 0) << run.out << run.err;
    return run.out.find("wrote 2 files") != std::string::npos;
  };
  EXPECT_TRUE(builds_after(":"));
  EXPECT_FALSE(builds_after("touch other.sbl"));
  EXPECT_TRUE(builds_after("touch é*/lib.sbl"));
  EXPECT_TRUE(builds_after("mv é*/lib.sbl ."));
  EXPECT_FALSE(builds_after(":"));
}

INSTANTIATE_TEST_SUITE_P(Depfile, BuildTool, ::testing::Values("make", "ninja"), name_for);

}  // namespace
}  // namespace gfc::test
