// `check --fix`, `check --watch`, progress and the shells' completions.

#include "testing.h"

namespace gfc::test {
namespace {

class Fixing : public ::testing::Test, public Scratch {};

std::string in_utf16(std::string_view ascii) {
  std::string bytes = "\xFF\xFE";
  for (const char c : ascii) bytes += {c, '\0'};
  return bytes;
}

TEST_F(Fixing, KeepsEncodingLineEndsPermissionsAndLinks) {
  write("gfc.toml", "encoding = 'windows-1252'");
  write("a.sif", "// caf\xE9\r\n[ACTORS]\r\nmodel=a, hiden\r\n\x1A");
  write("b.sba", in_utf16("Emotion: hapy\rIdel: 1"));
  write(".real/c.movie", "\xEF\xBB\xBFstream s { type doubel interpolator Linear }\ntime 0 { s 1 }\n");
  const Finished run = shell("chmod 750 a.sif && ln -s .real/c.movie . && gfc check --fix --deny-warnings");
  EXPECT_EQ(run.status, 0) << run.out;
  EXPECT_THAT(run.err, HasSubstr("fixed a.sif:3: write `hidden`\n"));
  EXPECT_EQ(read("a.sif"), "// caf\xE9\r\n[ACTORS]\r\nmodel=a, hidden\r\n\x1A");
  EXPECT_EQ(read("b.sba"), in_utf16("Emotion: happy\rIdle: 1"));
  EXPECT_EQ(read(".real/c.movie"), "\xEF\xBB\xBFstream s { type double interpolator Linear }\ntime 0 { s 1 }\n");
  EXPECT_EQ(shell("stat -c %a a.sif").out, "750\n");
}

TEST_F(Fixing, GoesOnToWhatAFixBringsToLight) {
  write("a.sba", "Emotoin: hapy\n" + expanded("«1000 × Idel: 1⏎»"));
  EXPECT_EQ(gfc({"check", "--fix"}).status, 0);
  EXPECT_EQ(read("a.sba"), "Emotion: happy\n" + expanded("«1000 × Idle: 1⏎»"));
}

TEST_F(Fixing, TwiceChangesNothingMoreInAnyCase) {
  copy_in(source_root() / "tests/cases", "cases");
  const Finished run = shell(
      "grep -rlZ '«' cases | xargs -0 rm; gfc check --fix >first 2>notes; cp -r cases .once; gfc check --fix >second; "
      "diff -r cases .once && cmp first second");
  EXPECT_EQ(run.status, 0) << run.out;
  EXPECT_EQ(run.err, "");
  EXPECT_GT(lines_of(read("notes")).size(), 30U);
  EXPECT_THAT(lines_of(read("notes")), ::testing::Each(::testing::StartsWith("fixed ")));
}

TEST_F(Fixing, LeavesGuessesToAPerson) {
  write("names.sbl",
        "const lamp = 1\nconst lump = 2\nconst pos_x = 3\nconst min_hp = 4\nconst locked = 5\nconst walk = 6\n"
        "const a = limp\nconst b = pos_y\nconst c = max_hp\nconst d = unlocked\nconst e = talk\n");
  write("numbered.mlf", "FILM door1\nTYPE SHOT\nLINK door2\n");
  write("header.sif", "[REGIONS}\n");
  write("lossy.sbl", "const a: int = 1.5\n");
  write("lossy.sif", "[ACTORS]\nmodel=a, hidden=0\n[MODELS]\nmodel=b, mode=3\n[POSITIONS]\nA, heading=1O5\n");
  write("gfc.toml", "include = [\"*.sbl\"]\n");
  const Finished run =
      shell("mkdir .before; cp ./* .before; gfc check --fix | grep -c ^help:; diff -r -x .before . .before");
  EXPECT_EQ(run.status, 0);
  EXPECT_EQ(run.out, "13\n");
}

TEST_F(Fixing, OnlyOffersANameThatTheAuthorMayBeAboutToDeclare) {
  write("story.mlf", "FILM ask\nTYPE LOOP\nLINK end_love end_live ask\nFILM end_love\nTYPE SHOT\nLINK END\n");
  write("rat.sbl",
        "use packs\nenum Mood { calm }\nmonster Rat {\n  var health = 1\n"
        "  start state attack { helth = 2; goto attacks }\n}\n");
  write("mouse.sbl", "monster Mouse {\n  var health = 1\n  start state attack { helth = 2; goto atack }\n}\n");
  write("pack.sbl", "");
  write("hal.sif", "[POSITIONS]\nWINDOW, pos={0,0,0}\n[ACTORS]\nmodel=a, pos=WIDOW\n");
  write("pan.movie", "stream camera { type double interpolator Linear }\ntime 0 { camera 1 camara 1 }\n");
  const Finished run = shell("mkdir .before; cp ./* .before; gfc check --fix; diff -r -x .before . .before");
  EXPECT_EQ(run.status, 0) << run.out;
  for (const char* name : {"END_LOVE", "pack", "health", "attack", "WINDOW", "camera"})
    EXPECT_THAT(run.out, HasSubstr(formatted("help: write `{}`", name)));
}

TEST_F(Fixing, MendsEachKindOfSlip) {
  for (const char* slip : {"Reposiiton", "Repostion", "Repositio", "Reposittion", "Repositionn", "Repossition",
                           "Reposotion", "Reposiztion"}) {
    write("a.sba", formatted("{}: 1, 2, Linear, 3", slip));
    gfc({"check", "--fix"});
    EXPECT_EQ(read("a.sba"), "Reposition: 1, 2, Linear, 3") << slip;
  }
}

TEST_F(Fixing, WaitsForBrokenSettingsToBeMended) {
  write("gfc.toml", "exclude = [\"*.sba\"");
  write("a.sba", "Idel: 1");
  EXPECT_EQ(gfc({"check", "--fix"}).status, 1);
  EXPECT_EQ(read("a.sba"), "Idel: 1");
}

TEST_F(Fixing, TouchesOnlyWhatWasAskedForAndIsOurs) {
  const std::string wrong = "[ACTORS]\nmodel=a, hiden\n";
  for (const char* name : {"hal.sif", "hal110a.sif", "old/a.sif"}) write(name, wrong);
  write("gfc.toml", "exlude = [\"old/**\"]\n");
  gfc({"check", "--fix", "hal.sif"});
  EXPECT_NE(read("hal.sif"), wrong);
  EXPECT_EQ(read("hal110a.sif"), wrong);
  EXPECT_THAT(read("gfc.toml"), HasSubstr("exlude"));

  copy_in(source_root() / "examples/film", "film");
  ASSERT_EQ(shell("sed -i s/JUMPER/JUMPRE/ film/night.xrf").status, 0);
  EXPECT_THAT(gfc({"check", "--fix"}).out, HasSubstr("did you mean `JUMPER`"));
  EXPECT_THAT(read("gfc.toml"), HasSubstr("exclude"));
  EXPECT_EQ(read("old/a.sif"), wrong);
}

TEST_F(Fixing, GoesOnPastAReadOnlyFile) {
  for (const char* name : {"a.sba", "b.sba"}) write(name, "Idel: 1");
  const Finished run = shell("chmod a-w a.sba; gfc check --fix");
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("`a.sba`: it is read-only"));
  EXPECT_EQ(read("a.sba") + read("b.sba"), "Idel: 1Idle: 1");
}

TEST(Watching, ChecksAgainAfterEachKindOfChangeUntilInterrupted) {
  const Scratch folder;
  folder.write("game/a.sbl", "use lib\n");
  folder.write("shared/lib.sbl", "const a = 1\n");
  folder.write("gfc.toml", "[sbl]\npaths = [\"shared\"]\n");
  const Finished run = folder.shell(std::string(eventually_in_shell) + R"(
    gfc check game --watch --format concise >.log 2>&1 &
    shows() { eventually grep -q "$1" .log; }
    shows watching
    echo 'const a = first' > shared/lib.sbl; shows '`first`'
    mkdir game/new; echo 'Second: 1' > game/new/b.sba; shows '`Second`'
    echo 'third = 1' >> gfc.toml; shows '`third`'
    mv game gone; shows 'cannot read `game`'
    echo 'Fourth: 1' > gone/c.sba; mv gone game; shows '`Fourth`'
    kill -TERM $!; wait $!)");
  EXPECT_EQ(run.status, 0) << run.err << folder.read(".log");
  EXPECT_EQ(folder.gfc({"check", "--watch", "mistyped"}).status, 2);
}

TEST(Progress, ShowsOnATerminalAndIsWipedBeforeTheReport) {
  if (lacks_tool("script --version")) GTEST_SKIP() << "script is not on PATH";
  const Scratch folder;
  // A source that is a pipe takes as long as its writer likes.
  const Finished run = folder.shell(std::string(eventually_in_shell) + R"(
    mkfifo seen.sba unseen.sba
    gfc check unseen.sba >piped 2>&1 &
    TERM=xterm NO_COLOR=1 script --quiet --flush --command 'gfc check seen.sba' screen >/dev/null &
    eventually grep -qs checking screen
    echo 'Idle: 1' | tee seen.sba >unseen.sba; wait)");
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(folder.read("screen"), ::testing::ContainsRegex("checking [^\r]*\r +\rno errors"));
  EXPECT_EQ(folder.read("piped"), "no errors or warnings in 1 file\n");
}

/// Each shell's script prints what the shell would offer at the end of the line in $1.
class Completions : public ::testing::TestWithParam<std::string> {
 protected:
  static std::string script() {
    if (GetParam() == "fish") return R"(gfc completions fish | source; complete --do-complete $argv[1] | cut -f1)";
    if (GetParam() == "bash") {
      return R"sh(source <(gfc completions bash); read -ra COMP_WORDS <<<"$1"; [[ $1 == *' ' ]] && COMP_WORDS+=('')
        COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _gfc; printf '%s\n' "${COMPREPLY[@]}")sh";
    }
    // zsh completes only in its line editor, which needs a terminal.
    return R"sh(mkdir -p .functions; gfc completions zsh > .functions/_gfc; zmodload zsh/zpty; zpty editor zsh -f -i
      zpty -w editor 'fpath=(.functions $fpath); autoload compinit; compinit -u -D'
      zpty -w editor 'gfc() { print -r -- $argv[-1] > .offered; exit }'
      zpty -w editor "$1"$'\t'; zpty -r editor >/dev/null; cat .offered)sh";
  }
};

TEST_P(Completions, OfferCommandsOptionsValuesAndFiles) {
  if (lacks_tool(GetParam() + " --version")) GTEST_SKIP() << GetParam() << " is not on PATH";
  const Scratch folder;
  folder.write("guard.sbl", "");
  folder.write(".try", script());
  const auto offers = [&](const char* line) {
    return lines_of(
        folder.shell(formatted("HOME=$PWD/.home TERM=xterm timeout 60 {} .try '{}'", GetParam(), line)).out);
  };
  EXPECT_THAT(offers("gfc chec"), ElementsAre("check"));
  EXPECT_THAT(offers("gfc check --wat"), ElementsAre("--watch"));
  EXPECT_THAT(offers("gfc check --format gith"), ElementsAre("github"));
  EXPECT_THAT(offers("gfc run gua"), ElementsAre("guard.sbl"));
  EXPECT_THAT(offers("gfc new dict"), ElementsAre("dictionary"));
  EXPECT_THAT(offers("gfc explain sif/unknown-k"), ElementsAre("sif/unknown-key"));
}

INSTANTIATE_TEST_SUITE_P(Shells, Completions, ::testing::Values("bash", "zsh", "fish"), name_for);

}  // namespace
}  // namespace gfc::test
