// A walk passes over what git ignores, and nothing that it tracks.

#include "testing.h"

namespace gfc::test {
namespace {

class Ignoring : public ::testing::Test, public Scratch {
 protected:
  void SetUp() override {
    if (lacks_tool("git --version")) GTEST_SKIP() << "git is not on PATH";
  }

  std::vector<std::string> found(const std::string& before = "") const {
    const Finished run = shell(before + " gfc check --list-files");
    EXPECT_EQ(run.status, 0) << run.err;
    return lines_of(run.out);
  }
};

TEST_F(Ignoring, ATrackedFileIsNeverIgnored) {
  write(".gitignore", "*.meta\n[Rr]elease/\n");
  for (const char* name : {"Release/tracked.sba", "Release/untracked.sba", "in/release/untracked.sba"}) write(name, "");
  ASSERT_EQ(shell("gfc new dictionary words && git init -q && git add -f words Release/tracked.sba").status, 0);
  write("words/Metadata/draft.meta", "Nonsense");
  EXPECT_THAT(found(),
              ElementsAre("Release/tracked.sba", "words/Actions/greet_actor0.sba", "words/Actions/greet_patient0.sba",
                          "words/Metadata/cat.meta", "words/Metadata/robot.meta"));
  EXPECT_EQ(gfc({"build", "words", "-o", "out"}).status, 0);
  EXPECT_THAT(read("out/words.h"), HasSubstr("\"robot\""));
  EXPECT_THAT(gfc({"check", "--list-files", "in/release"}).out, HasSubstr("untracked.sba")) << "it was asked for";
}

TEST_F(Ignoring, PatternsMeanWhatTheyDoToGitInARepositoryOrNot) {
  write(".gitignore", "/\n./a.sba\n/b.sba\nc/**\n!c/kept.sba\n");
  write("in/.gitignore", "d.sba\n");
  for (const char* name : {"a.sba", "b.sba", "c/gone.sba", "c/kept.sba", "d.sba", "in/b.sba", "in/d.sba"})
    write(name, "");
  for (const char* before : {"", "git init -q;"})
    EXPECT_THAT(found(before), ElementsAre("a.sba", "c/kept.sba", "d.sba", "in/b.sba")) << before;
}

TEST_F(Ignoring, ARepositoryWithinAnotherHasItsOwnRulesEvenInAHook) {
  write(".gitignore", "a.sba\n");
  write("inner/.gitignore", "b.sba\n");
  for (const char* name : {"a.sba", "b.sba", "inner/a.sba", "inner/b.sba"}) write(name, "");
  EXPECT_THAT(found("git init -q; git init -q inner; git add -f a.sba; GIT_DIR=$PWD/.git GIT_INDEX_FILE=.git/index"),
              ElementsAre("a.sba", "b.sba", "inner/a.sba"));
}

TEST_F(Ignoring, WithoutGitNothingIsIgnored) {
  write(".gitignore", "*.sba\n");
  write("a.sba", "");
  EXPECT_THAT(found("git init -q; mkdir .bin; ln -s \"$(command -v gfc)\" .bin; PATH=$PWD/.bin"), ElementsAre("a.sba"));
}

TEST_F(Ignoring, GitRunsNoProgramThatTheRepositoryNames) {
  write("a.sba", "");
  found("git init -q; git add a.sba; git config core.fsmonitor 'touch ran #';");
  EXPECT_FALSE(exists(path() / "ran"));
  shell("git ls-files --others");
  EXPECT_TRUE(exists(path() / "ran")) << "git would have run it";
}

TEST_F(Ignoring, ADepfileNoticesThatAnIgnoredSourceIsAdded) {
  write(".gitignore", "b.movie\n");
  for (const char* name : {"a.movie", "b.movie"}) write(name, "fps 1");
  ASSERT_EQ(shell("git init -q && git add a.movie && gfc build -o out --depfile out/rule.d").status, 0);
  EXPECT_THAT(read("out/rule.d"), ::testing::AllOf(HasSubstr("  .git/index"), HasSubstr("  .gitignore")));
}

TEST(Excluding, ALoneSlashMatchesNothing) {
  const Scratch folder;
  folder.write("gfc.toml", "exclude = ['/']");
  folder.write("in/a.sba", "");
  EXPECT_EQ(folder.gfc({"check", "--list-files"}).out, "in/a.sba\n");
}

}  // namespace
}  // namespace gfc::test
