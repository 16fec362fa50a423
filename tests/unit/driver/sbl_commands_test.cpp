// gfc test, and the options of run, build and dump that are SBL's.

#include <nlohmann/json.hpp>

#include "testing.h"

namespace gfc::test {
namespace {

using nlohmann::json;

class SblCommands : public ::testing::Test, public Scratch {};

TEST_F(SblCommands, TheExamplesPassTheirTestsOnEveryEngine) {
  // With --coverage, each test is compiled alone.
  const auto report = [&](std::vector<std::string> options) {
    options.insert(options.begin(), {"test", source_root() / "examples", "--trace", "--format", "json"});
    const Finished run = gfc(options);
    EXPECT_EQ(run.status, 0) << run.err;
    return run.out;
  };
  const std::string alone = report({"--coverage", "lcov.info"});
  for (const char* engine : {"tiered", "jit", "interpreter"})
    EXPECT_TRUE(report({"--engine", engine}) == alone) << engine;
}

TEST_F(SblCommands, TestReportsForPrograms) {
  write("a.sbl", "test \"good\" { wait 2 }\ntest \"<bad> & \\\"\x01\" {\n  print(\"]]>\"); expect 1 == 2\n}");
  const Finished run = gfc({"test", "--format", "json"});
  EXPECT_EQ(run.status, 1);
  EXPECT_EQ(json::parse(run.out),
            json::parse(R"({"version": 1, "errors": [], "summary": {"tests": 2, "passed": 1, "failed": 1, "errors": 0},
    "tests": [{"name": "good", "file": "a.sbl", "line": 1, "status": "passed", "ticks": 2, "output": []},
      {"name": "<bad> & \"\u0001", "file": "a.sbl", "line": 2, "status": "failed", "ticks": 0, "output": [{"tick": 0, "id": null, "text": "]]>"}],
       "failure": {"file": "a.sbl", "line": 3, "column": 24, "end_line": 3, "end_column": 30, "code": "sbl/test-failed",
                   "message": "this is false: the left side is 1, and the right side is 2"}}]})"));
  const std::string xml = gfc({"test", "--format", "junit"}).out;
  EXPECT_THAT(xml, HasSubstr(R"(<testsuite name="gfc" tests="2" failures="1" errors="0">)"));
  EXPECT_THAT(xml, HasSubstr("<testcase name=\"&lt;bad&gt; &amp; &quot;␁\""));
  EXPECT_THAT(xml, Not(HasSubstr("]]>")));
  EXPECT_EQ(gfc({"test", "--filter", "goo"}).status, 0);
}

TEST_F(SblCommands, AJobThatTestsNothingCannotPass) {
  write("tested/a.sbl", "test \"good\" { }");
  write("untested/b.sbl", "const a = 1");
  EXPECT_EQ(gfc({"test"}).status, 0);
  EXPECT_EQ(gfc({"test", "tested", "untested"}).status, 2);
  EXPECT_EQ(gfc({"test", "--filter", "god"}).status, 2);
  write("untested/b.sbl", "test \"broken\" { expect }");
  EXPECT_EQ(gfc({"test", "untested"}).status, 1);
  EXPECT_THAT(gfc({"test", "--format", "junit"}).out, HasSubstr(R"(tests="2" failures="0" errors="1")"));
}

TEST_F(SblCommands, TestsLeaveNoTraceInWhatIsBuilt) {
  const std::string source = "extern event e()\nmonster M { var word = \"a\"; start state s { print(word) } }\n";
  write("plain/m.sbl", source);
  write("tested/m.sbl",
        source + "test \"t\" { fn f() { send none.e() }; f(); let m = spawn M(word = \"b\"); print([1.5]) }");
  EXPECT_EQ(
      shell("gfc build plain -o plain/out && gfc build tested -o tested/out && diff -r {plain,tested}/out").status, 0);
}

TEST_F(SblCommands, ATraceHasEachChangeEventAndCallWithItsLine) {
  write("a.sbl", R"(use arena
    monster M {
      when tick == 0 { goto idle }
      on hurt { interrupt flinch }
      start state idle {
        strike at self with 3
        wait 2
        goto dead
      }
      state flinch { }
      final state dead { print("bye") }
    })");
  const json run = json::parse(gfc({"run", "a.sbl", "--trace", "--format", "json"}).out);
  std::vector<std::string> trace;
  for (const json& entry : run["trace"]) {
    trace.push_back(formatted("{} {} {}: {}", int(entry["tick"]), int(entry["line"]), std::string(entry["kind"]),
                              std::string(entry["text"])));
  }
  EXPECT_THAT(trace, ElementsAre("0 5 state: starts in idle", "0 6 call: strike at M 0 with 3 gives true",
                                 "0 4 event: on hurt(3)", "0 4 state: idle → flinch, as an interrupt",
                                 "1 10 state: flinch → idle, where it left off", "2 8 state: idle → dead",
                                 "2 11 state: stops"));
  json untraced = run;
  untraced.erase("trace");
  EXPECT_EQ(json::parse(gfc({"run", "a.sbl", "--engine", "interpreter", "--format", "json"}).out), untraced);
}

TEST_F(SblCommands, AMapCastsItsMonstersHoweverItIsSaved) {
  write("a.sbl",
        "use arena\nmonster Rat { start state s { } }\nmonster Bat extends Rat { }\nmonster Bee extends Rat { }");
  const auto cast = [&](const std::string& map, std::vector<std::string> options = {}) {
    write("a.map", map);
    options.insert(options.begin(), {"run", "a.sbl", "--map", "a.map", "--format", "json"});
    const Finished run = gfc(options);
    if (run.status != 0) return run.err;
    std::string text;
    for (const json result = json::parse(run.out); const json& each : result["monsters"])
      text += std::string(each["monster"]) + each["position"].dump();
    return text;
  };
  EXPECT_EQ(cast("#R B#\n#@..#\nB = Bat\n"), "Rat[1.5,0.5]Bat[3.5,0.5]");
  EXPECT_EQ(cast("\xEF\xBB\xBF#R\u00A0B#  \r\n\r\n#@..#\t// Home.\r\nB\t=\u00A0Bat\x1A"), "Rat[1.5,0.5]Bat[3.5,0.5]");
  EXPECT_EQ(cast("#.BR#", {"--monster", "Rat", "--count", "2"}), "Rat[3.5,0.5]Rat[1.5,0.5]");
  EXPECT_THAT(cast("#B#"), HasSubstr("could be `Bat` or `Bee`"));
  EXPECT_THAT(cast("###\n#Q#"), HasSubstr("a.map:2:2"));
  EXPECT_THAT(cast(""), HasSubstr("no floor"));
}

TEST_F(SblCommands, TargetsAreNamedLooselyAndRefusedClearly) {
  write("a.sbl", "monster M { start state s { wait 2 } }");
  const auto magic = [&](const char* target) {
    return gfc({"build", "a.sbl", "-o", "out", "--target", target}).status == 0 ? read("out/a.o").substr(0, 20)
                                                                                : "refused";
  };
  EXPECT_EQ(magic("arm64").substr(18), std::string("\xB7\0", 2));
  EXPECT_EQ(magic("aarch64-linux-gnu"), magic("AArch64"));
  EXPECT_EQ(magic("WebAssembly").substr(1, 3), "asm");
  EXPECT_EQ(magic("arm64-apple-macos").substr(0, 4), "\xCF\xFA\xED\xFE");
  for (const char* target :
       {"m68k", "aarch64-unknown-unknown-xcoff", "wasm32-unknown-unknown-elf", "x86_64-linux-wasm"})
    EXPECT_EQ(magic(target), "refused") << target;
}

TEST_F(SblCommands, EmittedCReplacesOnlyItsOwnKind) {
  write("a.sbl", "monster M { start state s { wait 2 } }");
  const std::vector<std::string> build{"build", "a.sbl", "-o", ".", "--emit", "c"};
  EXPECT_EQ(gfc(build).status, 0);
  EXPECT_EQ(gfc(build).status, 0);
  write("a.c", "int main(void) { }");
  EXPECT_EQ(gfc(build).status, 2);
  EXPECT_EQ(read("a.c"), "int main(void) { }");
}

TEST_F(SblCommands, NoOutputIsNamedWithADashByMistake) {
  write("a.sbl", "monster M { start state s { } }");
  for (const char* command :
       {"build a.sbl -o -", "build a.sbl -o out --depfile -", "export a.mlf -o -", "mktree a.mlf -o -"}) {
    const Finished run = shell(formatted("gfc {}", command));
    EXPECT_EQ(run.status, 2) << command;
    EXPECT_THAT(run.err, HasSubstr("cannot be standard output")) << command;
  }
  EXPECT_THAT(files_under(path()), ElementsAre("a.sbl"));
}

TEST_F(SblCommands, AScriptRunsTheSameOnTheInterpreter) {
  const std::string script = source_root() / "examples/scripts/keeper.sba";
  const Finished interpreted = gfc({"run", script, "--engine", "interpreter"});
  EXPECT_EQ(interpreted.status, 0);
  for (const char* engine : {"jit", "tiered"}) EXPECT_EQ(interpreted.out, gfc({"run", script, "--engine", engine}).out);
}

}  // namespace
}  // namespace gfc::test
