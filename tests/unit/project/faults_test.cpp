// gfc is killed, runs out of room, or is raced by another program, at each step of its writing in turn.

#include <csignal>
#include <sys/xattr.h>
#include <unistd.h>

#include "support/analysed.h"
#include "testing.h"

namespace gfc::test {
namespace {

namespace fs = std::filesystem;
using ::testing::AnyOf;

class Faults : public ::testing::Test, public Scratch {
 protected:
  /// Runs gfc with that fault at that step. Nothing if it has fewer steps. See support/fault_injector.c.
  std::optional<Finished> strike(const std::string& fault, int step, const std::string& arguments,
                                 const std::string& variables = "") const {
    static const Scratch tools;
    static const Finished compiled = tools.shell(formatted(
        R"("$CC" -shared -fPIC -o faults.so '{}')", (source_root() / "tests/support/fault_injector.c").string()));
    EXPECT_EQ(compiled.status, 0) << compiled.err;
    const Finished run =
        shell(formatted("exec env {} FAULT='{}' FAULT_STEP={} LD_PRELOAD='{}' "
                        "ASAN_OPTIONS=$ASAN_OPTIONS:verify_asan_link_order=0 gfc {}",
                        variables, fault, step, (tools.path() / "faults.so").string(), arguments));
    return fs::remove(path() / ".struck") ? std::optional(run) : std::nullopt;
  }

  Sources contents_of(const Path& folder) const {
    Sources contents;
    for (const std::string& name : files_under(path() / folder)) contents[name] = read(folder / name);
    return contents;
  }

  void start_again(const std::string& set_up) const { ASSERT_EQ(shell("rm -rf ./* && " + set_up).status, 0); }

  static inline const std::string killed = std::to_string(SIGKILL), interrupted = std::to_string(SIGTERM);
  static constexpr std::string_view film = "FILM a\nTYPE SHOT\nLINK END\n";
};

TEST_F(Faults, AKilledBuildLeavesEachOutputOldOrNewAndTheNextCleansUp) {
  write("game/a.mlf", film);
  ASSERT_EQ(gfc({"build", "game", "-o", "old"}).status, 0);
  write("game/a.mlf", "FILM b\nTYPE SHOT\nLINK a\n" + std::string(film));
  ASSERT_EQ(gfc({"build", "game", "-o", "new"}).status, 0);
  write("third/a.mlf", "FILM c\nTYPE LEADIN\nLINK END\n");
  int step = 1;
  for (; shell("rm -rf out && cp -r old out"), strike(killed, step, "build game -o out"); ++step) {
    for (const std::string name : {"a.aux", "a.cat", "a.map.json", "a.mlf", "a.ply"})
      EXPECT_THAT(read("out/" + name), AnyOf(read("old/" + name), read("new/" + name))) << step;
    EXPECT_EQ(shell("rm -rf again && cp -r out again && gfc build third -o again").err, "")
        << "old or new, each is known as gfc's own " << step;
    EXPECT_EQ(gfc({"build", "game", "-o", "out"}).status, 0);
    EXPECT_EQ(contents_of("out"), contents_of("new")) << step;
  }
  EXPECT_EQ(step, 15) << "a write and a move for each of five outputs, and for the list before and after them";
}

TEST_F(Faults, AFirstBuildThatIsCutShortDoesNotConfuseTheNext) {
  write("game/film/a.mlf", film);
  for (const std::string set_up : {"rm -rf out", "rm -rf out && mkdir out && touch out/notes"}) {
    ASSERT_EQ(shell(set_up + " && gfc build game -o out").status, 0);
    const Sources whole = contents_of("out");
    for (const std::string& fault : {killed, std::string("full")}) {
      for (int step = 1; shell(set_up), strike(fault, step, "build game -o out"); ++step) {
        EXPECT_EQ(gfc({"build", "game", "-o", "out"}).err, "") << fault << step;
        EXPECT_EQ(contents_of("out"), whole) << fault << step;
      }
    }
  }
}

TEST_F(Faults, AnInterruptedBuildFinishesItsWritingFirst) {
  write("game/a.mlf", film);
  write("out/.gfc-output", "");
  EXPECT_EQ(strike(interrupted, 2, "build game -o out").value().status, 128 + SIGTERM);
  EXPECT_THAT(files_under(path() / "out"),
              ElementsAre(".gfc-output", "a.aux", "a.cat", "a.map.json", "a.mlf", "a.ply"));
}

TEST_F(Faults, AFullDiskLeavesNoNewFolder) {
  const Finished run = strike("full", 3, "new dictionary deep/words").value();
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("no space left on device"));
  EXPECT_TRUE(fs::is_empty(path()));
}

TEST_F(Faults, ASourceIsOldOrNewWhateverStopsItsRewriting) {
  const std::string old = "Idel  : 1", plain = "printf '" + old + "' >a.sba", linked = plain + " && ln a.sba twin";
  for (const auto& [command, result] : Sources{{"fmt", "Idel: 1\n"}, {"check --fix", "Idle  : 1"}}) {
    for (const std::string& set_up : {plain, linked}) {
      for (const std::string& fault : {killed, interrupted, std::string("full")}) {
        for (int step = 1; start_again(set_up), true; ++step) {
          SCOPED_TRACE(formatted("{}; {}; {} at {}", set_up, command, fault, step));
          const std::optional<Finished> run = strike(fault, step, command);
          EXPECT_THAT(read("a.sba"), AnyOf(old, result));
          if (!run) break;
          EXPECT_EQ(run->status, fault == "full" ? 2 : 128 + std::stoi(fault));
          if (fault == interrupted) {
            EXPECT_EQ(read(set_up == linked ? "twin" : "a.sba"), result);
          }
          if (fault == killed) shell("echo 'Idle :1' >a.sba && gfc fmt");
          EXPECT_EQ(files_under(path()).size(), set_up == linked ? 2U : 1U);
        }
      }
    }
  }
}

TEST_F(Faults, WhatIsSavedDuringARewritingIsKept) {
  for (const char* command : {"fmt", "check --fix"}) {
    write("a.sba", "Idel :1");
    const Finished run = strike("echo Idle: 2 >a.sba", 1, command).value();
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.err, HasSubstr("cannot change `a.sba`: another program has just changed it"));
    EXPECT_EQ(contents_of("."), (Sources{{"a.sba", "Idle: 2\n"}}));
  }
}

TEST_F(Faults, ASourceThatIsSavedWhileItIsReadIsReadAgain) {
  // Half of each would be 11,222.
  for (int step = 1; write("a.sba", "#\nIdle: 111111\n#"), true; ++step) {
    const auto run = strike(R"(printf "#\nIdle: 22222\n" >a.sba)", step, "dump a.sba", "FAULT_ON_READ=1");
    if (!run) break;
    EXPECT_THAT(run->out, HasSubstr("22222"));
    EXPECT_THAT(run->out, Not(HasSubstr("122")));
  }
}

TEST_F(Faults, RewritingKeepsHardLinksTheOwnerAndAttributes) {
  // Scenes are read during the walk, so the second name is known by its old text.
  write("a.sif", "[ACTORS]\nmodel = a,   hiden\n");
  const Path noted = write("noted.sba", "Idle:1");
  const bool has_attributes = setxattr(noted.c_str(), "user.note", "x", 1, 0) == 0;
  const Finished run = shell(
      "ln a.sif b.sif; chown 1234:5678 a.sif; chmod 640 a.sif; status() { stat -c '%u %g %a %h' a.sif b.sif; }; "
      "status >.before; gfc fmt && gfc check --fix && status | cmp - .before");
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_EQ(read("b.sif"), "[ACTORS]\nmodel=a, hidden\n");
  EXPECT_EQ(read("noted.sba"), "Idle: 1\n");
  EXPECT_EQ(getxattr(noted.c_str(), "user.note", nullptr, 0) == 1, has_attributes);
}

TEST_F(Faults, AReadOnlyFolderIsNamedAsTheCause) {
  // Without its capabilities, root too is held to the permissions.
  const std::string plainly = geteuid() == 0 ? "setpriv --bounding-set=-all " : "";
  if (shell(plainly + "true").status != 0) GTEST_SKIP();
  write("in/a.sba", "Idel :1");
  write("in/b.movie", "fps 1\n");
  shell("chmod 555 in");
  for (const char* command : {"gfc fmt", "gfc check --fix", "gfc build in/b.movie -o in"}) {
    const Finished run = shell(plainly + command);
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.err, HasSubstr("its folder is read-only"));
  }
  EXPECT_EQ(shell(plainly + "gfc build in/b.movie -o out").status, 0);
  shell("chmod 755 in");
}

TEST_F(Faults, ALinkAsTheOutputIsNeverReplaced) {
  write("a.mlf", film);
  // The first is as /dev/stdout is.
  ASSERT_EQ(shell("ln -s /proc/self/fd/1 printed && ln -s gone broken && gfc mktree a.mlf -o a.ply").status, 0);
  for (const char* command : {"gfc mktree a.mlf -o printed >&-", "gfc mktree a.mlf -o broken"}) {
    const Finished run = shell(command);
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.err, HasSubstr("it is a link that leads to no file"));
  }
  EXPECT_EQ(shell("printf before >log && gfc mktree a.mlf -o printed >>log && test -L printed -a -L broken").status, 0);
  EXPECT_EQ(read("log"), "before" + read("a.ply"));
}

TEST_F(Faults, EveryCommandReportsAnOutputThatCannotBeWritten) {
  write("a.movie", "# gfc: test => fps == 1\nfps  1");
  for (const std::string command :
       {"--version", "check", "check --watch", "build -o out", "run a.movie", "test", "preview a.movie -o -",
        "fmt --check", "dump a.movie", "explain", "new scene b", "completions bash"}) {
    const Finished run = shell("gfc " + command + " >&-");
    EXPECT_EQ(run.status, 2) << command;
    EXPECT_THAT(run.err, HasSubstr("cannot write the output")) << command;
  }
}

}  // namespace
}  // namespace gfc::test
