// What `gfc new` writes.

#include "testing.h"

namespace gfc::test {
namespace {

class NewSource : public ::testing::TestWithParam<std::string> {};

TEST_P(NewSource, PassesEveryCommandWhateverItsNameAndReplacesNothing) {
  for (const std::string name : {"fire-starter", "3 cafés/the é-$2.b", "arena", "hal110a"}) {
    const Scratch folder;
    const Finished created = folder.gfc({"new", GetParam(), name});
    ASSERT_EQ(created.status, 0) << created.err;
    const std::string advice = created.out.substr(created.out.find('`') + 1);
    const Finished run =
        folder.shell("gfc check --deny-warnings && gfc fmt --check && gfc test && gfc build -o .out && " +
                     advice.substr(0, advice.find('`')));
    EXPECT_EQ(run.status, 0) << name << run.out << run.err;
    EXPECT_THAT(folder.gfc({"new", GetParam(), name}).err, HasSubstr("exists already"));
  }
}

INSTANTIATE_TEST_SUITE_P(Kinds, NewSource, ::testing::Values("film", "scene", "movie", "dictionary", "monster"),
                         name_for);

TEST(NewName, RefusesANameThatWouldNotWork) {
  const Scratch folder;
  folder.write("Guard.SBL", "");
  folder.write("story.axi", "");
  for (const char* arguments :
       {"monster guard", "film story", "monster a.sif", "scene", "scene a/", "movie .a", "dictionary .a", "game a"})
    EXPECT_EQ(folder.shell(formatted("gfc new {}", arguments)).status, 2) << arguments;
  EXPECT_THAT(files_under(folder.path()), ElementsAre("Guard.SBL", "story.axi"));
}

/// A project with a monster, and an archive of gfc where GFC_URL says.
class NewWorkflow : public ::testing::Test, public Scratch {
 protected:
  void SetUp() override {
    if (lacks_tool("actionlint --version && shellcheck --version && curl --version"))
      GTEST_SKIP() << "actionlint, shellcheck or curl is not on PATH";
    ASSERT_EQ(shell("gfc new monster guard && gfc new ci && gfc new ci gitlab && mkdir -p .gfc-1/bin .temp && "
                    "ln -s \"$(command -v gfc)\" .gfc-1/bin && tar -czf .gfc.tar.gz .gfc-1")
                  .status,
              0);
  }

  /// Runs the lines of a file that `sed` picks, as a runner would for a fork: gfc is not installed, and the only
  /// variable is the one that the file itself sets, once that is filled in.
  Finished run_steps(const std::string& file, const std::string& picking) const {
    write(".pick", picking);
    return shell(formatted(R"(sed -nE "s|^ *GFC_URL: \"\"|GFC_URL=file://$PWD/.gfc.tar.gz|p" {0} > .steps
      sed -nE -f .pick {0} >> .steps; rm -rf .temp/*
      env -i PATH=/usr/bin:/bin {{TMPDIR,RUNNER_TEMP}}="$PWD/.temp" \
        GITHUB_PATH="$PWD/.temp/path" bash -e .steps)",
                           file));
  }
};

TEST_F(NewWorkflow, ForGithubPassesActionlintAndItsStepsRun) {
  const Finished lint = shell("actionlint .github/workflows/gfc.yml");
  EXPECT_EQ(lint.status, 0) << lint.out << lint.err;
  const std::string steps = R"sed(/run: \|/,/- run/s/^ {10}//p
    s/^ *- run: /cd "${GITHUB_PATH%\/.temp*}"; PATH=$(cat "$GITHUB_PATH") /p)sed";
  EXPECT_EQ(run_steps(".github/workflows/gfc.yml", steps).out, "2 tests: 2 passed, 0 failed\n");
  write("nap.sba", "# gfc: test => duration == 2\nIdle: 1\n");
  const Finished failed = run_steps(".github/workflows/gfc.yml", steps);
  EXPECT_EQ(failed.status, 1);
  EXPECT_THAT(failed.out, ::testing::StartsWith("::error file=nap.sba,line=1,"));
}

TEST_F(NewWorkflow, ForGitlabWritesTheReportsThatItNames) {
  const Finished run = run_steps(".gitlab-ci.yml", R"(s/^ *- //p; s/^ *(codequality|junit): /test -s /p)");
  EXPECT_EQ(run.status, 0) << run.out << run.err;
  EXPECT_THAT(read("gfc-tests.xml"), HasSubstr(R"(tests="2" failures="0")"));
}

}  // namespace
}  // namespace gfc::test
