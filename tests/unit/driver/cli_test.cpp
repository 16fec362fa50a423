// The gfc program itself: statuses, reports, walks and outputs.

#include <algorithm>

#include <nlohmann/json.hpp>

#include "testing.h"

namespace gfc::test {
namespace {

using nlohmann::json;

class Cli : public ::testing::Test, public Scratch {
 protected:
  /// The files in which `gfc check` finds mistakes.
  std::vector<std::string> faulted_files() const {
    std::vector<std::string> files;
    for (const std::string& line : lines_of(gfc({"check", "--format", "concise"}).out))
      files.push_back(line.substr(0, line.find(':')));
    return files;
  }

  void expect_refusal(const std::string& command, const std::string& words) const {
    const Finished run = shell(command);
    EXPECT_EQ(run.status, 2) << command;
    EXPECT_THAT(run.err, HasSubstr(words)) << command;
    EXPECT_EQ(run.out, "") << command;
  }
};

TEST_F(Cli, TheExampleGameHasNoWarningsAndBuildsTheSameFromAnywhere) {
  copy_in(source_root() / "examples", "game");
  const Finished run = shell(
      "gfc build game -o a -j 1 --deny-warnings && cd game/film && gfc build -j 4 .. -o ../../b && diff -r ../../a "
      "../../b");
  EXPECT_EQ(run.status, 0) << run.out << run.err;
  EXPECT_THAT(files_under(path() / "a"),
              ::testing::IsSupersetOf({"film/night.ply", "film/dawn.aux", "scenes/hal111p.scene", "movies/arrival.keys",
                                       "monsters/crab.o", "scripts/gull.h"}));
}

TEST_F(Cli, TheJsonReportHasPlacesInCodePointsAndFixes) {
  write("é dir/a.sif", "[ACTORS]\nmodel=é,\thiden\n");
  const Finished run = gfc({"check", "--format", "json"});
  EXPECT_EQ(run.status, 0);
  EXPECT_EQ(json::parse(run.out),
            json::parse(R"({"version": 1, "summary": {"files": 1, "errors": 0, "warnings": 1}, "diagnostics": [
      {"file": "é dir/a.sif", "line": 2, "column": 10, "end_line": 2, "end_column": 15, "severity": "warning", "code": "sif/unknown-key",
       "message": "ACTORS has no key `hiden`, so it is ignored; did you mean `hidden`?", "related": [], "fixes": [{"title": "write `hidden`",
       "edits": [{"file": "é dir/a.sif", "line": 2, "column": 10, "end_line": 2, "end_column": 15, "text": "hidden"}]}]}]})"));
  EXPECT_EQ(gfc({"check", "--deny-warnings"}).status, 1);
}

TEST_F(Cli, ReportsKeepTheAuthorsTextFromTheTerminal) {
  write("a.sba", "\x1B[2J" + expanded("«99999 × x»") + ": 1\n");
  for (const char* format : {"text", "concise", "json", "github", "gitlab", "junit"}) {
    const Finished run = gfc({"check", "--format", format});
    EXPECT_EQ(run.status, 1);
    EXPECT_THAT(run.out, Not(HasSubstr("\x1B")));
    EXPECT_LT(run.out.size(), 1000U);
  }
}

TEST_F(Cli, ErrorsBeyondAHundredInAFileAreCounted) {
  write("a.sba", expanded("«250 × Dance: 1⏎»"));
  write("b.sba", "Dance: 1");
  const json report = json::parse(gfc({"check", "--format", "json"}).out);
  EXPECT_EQ(report["diagnostics"].size(), 101U);
  EXPECT_EQ(report["summary"], json::parse(R"({"files": 2, "errors": 251, "warnings": 0, "omitted": 150})"));
}

TEST_F(Cli, WrongUsageAndUnreadableFilesAreStatusTwo) {
  write("empty/notes.txt", "");
  write("a.sba", "Idle: 1");
  expect_refusal("gfc check empty", "no sources");
  expect_refusal("gfc check gone.sif", "cannot read `gone.sif`");
  expect_refusal("gfc check empty/notes.txt", "cannot tell the language");
  expect_refusal("gfc build a.sba -o ''", "empty name");
  expect_refusal("gfc chek", "did you mean `check`");
  expect_refusal("gfc check --format xml", "use text, concise, json, sarif, github, gitlab or junit");
  expect_refusal("gfc build a.sba", "required");
  expect_refusal("gfc build a.sba -o a.sba/out", "cannot create");
  expect_refusal("gfc run a.sba --ticks 5", "not for a .sba file");
  expect_refusal("gfc run a.movie --at 0,5", "not a number");
  expect_refusal("gfc run a.movie --at ''", "not a number");
  expect_refusal("gfc run a.sba --format csv", "is for movies");
  expect_refusal("gfc run a.sba --seed -1", "whole number");
  expect_refusal("gfc help run", "`gfc COMMAND --help`");
  expect_refusal("gfc dump a.sba --as mlf", "use --as json");
  EXPECT_THAT(gfc({"explain", "no-way-out"}).out, ::testing::StartsWith("film/no-way-out (error"));
  expect_refusal("gfc explain syntax", "film/syntax, ");
  expect_refusal("gfc explain sif/unknown-kye", "did you mean `sif/unknown-key`");
  expect_refusal("gfc check >/dev/full", "cannot write");
}

TEST_F(Cli, EveryCommandsHelpHasAnExample) {
  for (const std::string command : {"check", "build", "run", "test", "fmt", "dump", "explain", "mkmaster", "mkaux",
                                    "mktree", "new", "dap", "completions", "animate", "preview", "export"}) {
    EXPECT_THAT(gfc({command, "--help"}).out, HasSubstr("Examples:\n  gfc " + command));
  }
}

TEST_F(Cli, AWalkPassesOverWhatIsNotOurs) {
  for (const char* name : {"ours/A.SBA", "ours/kept.sba", ".hidden/a.sba", "ours/._a.sba", "ignored/a.sba",
                           "ours/tmp.sba", "old/x/a.sba", "Assets/a.png.meta", "circuit.net"}) {
    write(name, "Nonsense");
  }
  write("synfig.sif", "<?xml version=\"1.0\"?>");
  write("video.movie", expanded("MOVI␀␀x"));
  write(".gitignore", "# Ours.\r\nignored/\r\n*t*.sba\r\n!kept.sba\r\n");
  write("gfc.toml", "exclude = [\"old/**\"]");
  ASSERT_EQ(shell("ln -s .. ours/loop && ln -s ours alias && ln -s gone broken.sif && mkfifo pipe.sif").status, 0);
  EXPECT_THAT(faulted_files(), ElementsAre("ours/A.SBA", "ours/kept.sba"));
  EXPECT_EQ(gfc({"check", "--list-files"}).out, "ours/A.SBA\nours/kept.sba\n");
  EXPECT_EQ(gfc({"check", "ignored/a.sba"}).status, 1);
}

TEST_F(Cli, LevelsAndOverridesApply) {
  for (const char* name : {"new/a.sif", "shipped/a.sif"}) write(name, "[ACTORS]\nmodel=a,color=red");
  write("gfc.toml",
        "[levels]\n\"sif/unknown-key\" = \"error\"\n[[override]]\npaths = [\"./shipped/**\"]\nlevels = { "
        "\"sif/unknown-key\" = \"allow\" }");
  EXPECT_THAT(faulted_files(), ElementsAre("new/a.sif"));
  EXPECT_EQ(gfc({"build", "-o", "out"}).status, 1);
  EXPECT_THAT(files_under(path() / "out"), ElementsAre(".gfc-output", "shipped/a.scene"));
}

TEST_F(Cli, APatternWithAnExclamationMarkTakesBackAnEarlierOne) {
  for (const char* name : {"a.sif", "b.sif", "c.sif"}) write(name, "[ACTORS]\nmodel=a,color=red");
  write("gfc.toml", R"(exclude = ["*.sif", "![ab].sif"]
    override = [{ paths = ["*.sif", "!a.sif"], levels = { "sif/unknown-key" = "allow" } }])");
  EXPECT_EQ(gfc({"check", "--list-files"}).out, "a.sif\nb.sif\n");
  EXPECT_THAT(faulted_files(), ElementsAre("a.sif"));
}

TEST_F(Cli, LevelsApplyToTheSettingsOwnWarnings) {
  write("a.sba", "Idle: 1");
  write("gfc.toml", "colour = 1\n[levels]\n\"gfc/unknown-setting\" = \"allow\"");
  EXPECT_EQ(gfc({"check", "--deny-warnings"}).status, 0);
  write("gfc.toml", "colour = 1\n[levels]\n\"gfc/unknown-setting\" = \"error\"");
  EXPECT_EQ(gfc({"check"}).status, 1);
}

TEST_F(Cli, ASourceWithErrorsLeavesItsOldOutputs) {
  write("a.mlf", "FILM a\nTYPE SHOT\nLINK END");
  ASSERT_EQ(shell("gfc build -o out && cp -r out .before").status, 0);
  write("a.mlf", "FILM a\nTYPE SHOT\nLINK b");
  for (const char* command : {"gfc build -o out", "gfc mktree a.mlf -o out/a.ply"}) {
    const Finished run = shell(command);
    EXPECT_EQ(run.status, 1);
    EXPECT_THAT(run.err, HasSubstr("a.mlf:3:6"));
    EXPECT_EQ(shell("diff -r out .before").status, 0);
  }
}

TEST_F(Cli, AFailedWriteLeavesEveryOldOutput) {
  write("a.movie", "fps 1");
  ASSERT_EQ(shell("gfc build -o out && cp -r out .before").status, 0);
  write("a.movie", "fps 2");
  write("b.movie", "stream s { type double interpolator Linear }" + expanded("«999 × time ‹n› { s 1 }⏎»"));
  expect_refusal("ulimit -f 4; gfc build -o out", "cannot write `out/b.keys`");
  EXPECT_EQ(shell("diff -r out .before").status, 0);
}

TEST_F(Cli, NothingOverwritesASourceOrAnotherOutput) {
  const std::string film = "# Mine.\nFILM a\nTYPE SHOT\nLINK END";
  write("a.mlf", film);
  EXPECT_EQ(gfc({"build", "-o", "."}).status, 0);
  expect_refusal("ln -s a.mlf link && gfc mkaux a.mlf -o link", "is a source");
  expect_refusal("gfc mktree a.mlf -o b.axi", "name of a source");
  write(".other/a.mlf", film);
  expect_refusal("gfc build a.mlf -o .other", "move or remove `.other/a.mlf`");
  EXPECT_EQ(read("a.mlf"), film);
  write("x.sbl", "");
  write("x.sba", "");
  expect_refusal("gfc build -o out", "two sources");
}

TEST_F(Cli, AnOutputFolderAmongTheSourcesIsNotBuiltFrom) {
  write("a.mlf", "FILM a\nTYPE SHOT\nLINK END");
  write("out/notes.txt", "");
  EXPECT_EQ(shell("gfc build -o out && gfc build -o out").status, 0);
  EXPECT_THAT(files_under(path() / "out"),
              ElementsAre(".gfc-output", "a.aux", "a.cat", "a.map.json", "a.mlf", "a.ply", "notes.txt"));
}

TEST_F(Cli, AFilmCanBeBuiltBesideItsSourcesAgainAndAgain) {
  copy_in(source_root() / "examples/film", ".");
  const Finished run = shell("gfc build -o . && sed -i s/biscuit/bone/ night.axi && gfc build -o .");
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(read("night.mlf"), HasSubstr("bone"));
}

TEST_F(Cli, RunGivesMonstersAsJsonAndStatusOneForATrap) {
  write("a.sbl",
        "enum E { p }\nmonster A { var v = vec(0.1, 2); var e = E.p; var t = \"é\"; var a = [true]\n"
        "start state s { wait 1; print(\"n\", 4 / id) } }\nmonster B { start state s { } }");
  const Finished run = gfc({"run", "a.sbl", "--monster", "A", "--count", "2", "--ticks", "02", "--format", "json"});
  EXPECT_EQ(run.status, 1);
  EXPECT_EQ(json::parse(run.out),
            json::parse(R"({"ticks": 2, "prints": [{"tick": 1, "id": 1, "text": "n 4"}], "monsters": [
      {"id": 0, "state": "s", "status": "trapped", "vars": {"v": [0.1, 2], "e": "p", "t": "é", "a": [true]},
       "trap": {"reason": "division by zero", "line": 3, "column": 38}},
      {"id": 1, "state": "s", "status": "running", "vars": {"v": [0.1, 2], "e": "p", "t": "é", "a": [true]}}]})"));
}

TEST_F(Cli, RunGivesATimelineAndFramesAsJson) {
  write("a.sba", "Emotion: shy");
  EXPECT_EQ(json::parse(gfc({"run", "a.sba", "--format", "json"}).out), json::parse(R"({"duration": 1.5,
      "actions": [{"who": "actor", "name": "Emotion", "line": 1, "start": 0, "end": 1.5, "emotion": "shy"}],
      "sounds": [{"who": "actor", "time": 0, "file": "shy5.wav"}],
      "final": {"actor": {"x": 150, "y": 450, "facing": "right", "depth": 128, "angle": 0}}})"));
  write("a.movie",
        "fps 1 stream z { type double interpolator Linear } stream c { type string interpolator Command } time 0 { z 2 "
        "} time 1 { z 4 c \"go\" }");
  EXPECT_EQ(json::parse(gfc({"run", "a.movie", "--format", "json"}).out),
            json::parse(R"({"fps": 1, "length": 1, "frames": [
      {"time": 0, "values": {"z": 2}, "commands": []}, {"time": 1, "values": {"z": 4}, "commands": [{"stream": "c", "text": "go"}]}]})"));
}

TEST_F(Cli, AClosedPipeIsAStatusAndNotASignal) {
  write("a.movie", "length 1e7");
  EXPECT_EQ(shell("gfc run a.movie | head -n 1; exit ${PIPESTATUS[0]}").status, 2);
}

TEST_F(Cli, DumpShowsEachStageOfAMonster) {
  write("a.sbl", "monster A { start state s { wait 7 } }");
  const std::map<std::string, std::string> signs{
      {"ir", "wait 7"}, {"flat", "fn A.tick"}, {"llvm", "define void @A_tick_all"}, {"asm", "A_tick_all:"}};
  for (const auto& [form, sign] : signs) EXPECT_THAT(gfc({"dump", "a.sbl", "--as", form}).out, HasSubstr(sign));
}

}  // namespace
}  // namespace gfc::test
