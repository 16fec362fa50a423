// Sources beyond the limits, and long ones within them. gfc runs under caps that only a blow-up would reach.

#include <algorithm>
#include <random>

#include "support/analysed.h"
#include "testing.h"

namespace gfc::test {
namespace {

/// The sources are written out as by `expanded`.
Finished run_capped(const Sources& sources, const std::string& command) {
  const Scratch folder;
  for (const auto& [name, text] : sources) folder.write(name, expanded(text));
  const int seconds = is_gfc_sanitised() ? 200 : 10;
  return folder.shell(formatted("ulimit -t {}; {}; {}", seconds, memory_cap("-v 1048576"), command));
}

Finished check(const Sources& sources) { return run_capped(sources, "gfc check --format concise"); }

Sources in_state(const std::string& body, const std::string& declarations = "") {
  return {{"a.sbl", declarations + "monster M {\n  var x = 1\n  var a = [1, 2]\n  start state s {\n" + body +
                        "\n    print(x, a[0])\n    wait\n  }\n}\n"}};
}

Sources in_condition(const std::string& condition) { return {{"a.sif", "[MODELS={" + condition + "}]\nmodel=a\n"}}; }

void expect_refusal(const Sources& sources, const std::string& words) {
  const Finished finished = check(sources);
  EXPECT_EQ(finished.status, 1) << sources.begin()->second;
  EXPECT_THAT(finished.out.substr(0, 1'000), HasSubstr(words)) << sources.begin()->second;
}

void expect_clean(const Sources& sources) {
  const Finished finished = check(sources);
  EXPECT_EQ(finished.status, 0) << sources.begin()->second;
  EXPECT_EQ(finished.out.substr(0, 1'000), "") << sources.begin()->second;
}

TEST(Limits, NestingIsRefusedInEveryConstruct) {
  const std::string words = "limit of 256 levels";
  for (const char* body :
       {"x = «50000 × (»x", "x = «50000 × - »x", "«50000 × if true {»", "var t: «50000 × [»int", "«50000 × f at »x",
        // The parser looks through these before it chooses a rule.
        "x = «50000 × a[»0", "x = a[«50000 × - »x]", "x = a[«50000 × (»x", "send f(«50000 × - »x)",
        "send f(«50000 × (»x", "x = a[«50000 × f at »x]", "x = a[«50000 × f at 1 + »x]",
        "send f(«50000 × f at 1 + »x)"})
    expect_refusal(in_state(body), words);
  for (const char* condition : {"«50000 × (»1", "«50000 × !»1", "«50000 × F(»1"})
    expect_refusal(in_condition(condition), words);
  expect_refusal({{"a.axi", "SHOT U1\n"}, {"a.net", "(export (comp «50000 × (a »"}}, words);
}

TEST(Limits, DottedKeysOfTheSettingsNest) {
  for (const char* settings :
       {"«500000 × a.»b = 1", "[«500000 × a.»b]", "a = «200 × {a.a.a = »1", "a = \"\"\"\"\"\"\"\n«300 × a.»b = 1"})
    expect_refusal({{"gfc.toml", settings}, {"a.sba", ""}}, "[limit/nesting]");
  expect_clean({{"gfc.toml", "# «300 × .»\nexclude = ['«300 × .»', \"\\\"«300 × .»\"]"}, {"a.sba", ""}});
}

TEST(Growth, ALongLineOfSettings) { expect_clean({{"gfc.toml", "exclude = [«50000 × \"é‹n›\", »]"}, {"a.sba", ""}}); }

TEST(Limits, NestingWithinThemIsTaken) {
  expect_clean(in_state("x = «250 × a[»0«250 × ]»"));
  expect_clean(in_state("x = a[«250 × -(x + x * »x«250 × )»]"));
  expect_clean(
      {{"a.sbl", "fn f(at n: int) -> int { return n }\nfn g(a: [int; 2]) -> int { return a[«200 × f at 1 + »1] }"}});
}

TEST(Limits, AChainOfOperatorsIsNoNesting) {
  expect_clean(in_state("x = x«25000 × + x * x - x | x»"));
  expect_clean(in_state("x = a[x«10000 × + -x * 2»]"));
  expect_clean(in_state("if x == 0 { }«10000 × else if x == ‹n› { }»"));
  expect_clean(in_condition("GetGameVariableInt(\"a\")«50000 × + 1 - 1» > 0"));
}

TEST(Limits, RandomBytesAreErrors) {
  std::mt19937 random(1);
  std::string noise(200'000, ' ');
  for (char& byte : noise) byte = static_cast<char>(1 + random() % 255);
  const Scratch folder;
  for (const char* name : {"a.sbl", "a.sif", "a.movie", "a.mlf", "a.sba"}) {
    folder.write(name, noise);
    const Finished finished = folder.gfc({"check", name, "--format", "concise"});
    EXPECT_EQ(finished.status, 1) << name;
    const auto is_error = [](const std::string& line) { return line.find(": error: ") != std::string::npos; };
    EXPECT_LE(std::ranges::count_if(lines_of(finished.out), is_error), 100) << name;
  }
}

TEST(Limits, ManyThreadsLeaveRoomUnderACap) {
  Sources sources;
  for (int i = 0; i < 300; ++i) sources[formatted("s{}.sba", i)] = "«300 × Idle: 1⏎»";
  EXPECT_EQ(run_capped(sources, "gfc check -j 256").status, 0);
}

TEST(Limits, RunningOutOfMemoryIsAMessage) {
  if (is_gfc_sanitised()) GTEST_SKIP() << "a sanitised gfc cannot be given a cap";
  // At these caps it runs out in our own code, and then in LLVM's.
  for (const int mebibytes : {200, 260, 320}) {
    const Finished finished =
        run_capped({{"a.sba", "«30000 × Idle: 1⏎»"}}, formatted("ulimit -v {}; gfc build -o out", mebibytes * 1024));
    EXPECT_EQ(finished.status, 2) << mebibytes;
    EXPECT_EQ(finished.err, "gfc: error: out of memory\n") << mebibytes;
  }
}

TEST(Growth, MonstersTimesEvents) {
  expect_clean({{"a.sbl", "«5000 × extern event e‹n›⏎monster M‹n› { start state s { wait } }⏎»"}});
}

TEST(Growth, AReceiverThatClashesInCIsStillFound) {
  const std::string body = " { start state s { wait } }\n", words = "needs the name `A_on_";
  expect_refusal({{"a.sbl", "extern event hit\nenum A_on { hit }\nmonster A" + body}}, words);
  expect_refusal({{"a.sbl", "extern event hit\nmonster A" + body + "monster A_on_hit" + body}}, words);
  expect_refusal({{"a.sbl", "extern event init\nmonster A_on" + body + "monster A" + body}}, words);
  expect_refusal({{"a.sbl", "extern event c\nextern event b_on_c\nmonster A" + body + "monster A_on_b" + body}}, words);
}

TEST(Growth, TestsTimesStandIns) {
  expect_clean(
      in_state("x = e()", "extern fn e() -> int\n«10000 × test \"‹n›\" { fn e() -> int { return 1 }; spawn M }⏎»"));
  expect_clean(
      {{"a.sbl", "use b\n«5000 × fn e‹n›() {}⏎test \"‹n›\" { wait }⏎»"}, {"b.sbl", "«5000 × extern fn e‹n›()⏎»"}});
}

TEST(Growth, AStandInThatBreaksALimitIsStillFound) {
  expect_refusal(in_state("e()", "extern fn e()\ntest \"t\" { fn e() { e() }; spawn M }\n"), "nothing may recurse");
  expect_refusal(in_state("var b: [int; 9000]; e(); print(b[x])",
                          "extern fn e()\ntest \"t\" { fn e() { var c: [int; 9000]; print(c[0]) }; spawn M }\n"),
                 "limit of 64 KiB");
  expect_refusal(
      in_state("together { e() }«200 × and { e() }»",
               "extern action e()\ntest \"t\" { action e() { var c: [int; 9000]; wait; print(c[0]) }; spawn M }\n"),
      "limit of 1 MiB");
}

TEST(Growth, ALongCycleOfModules) {
  constexpr int modules = 12'000;
  Sources sources;
  for (int i = 0; i < modules; ++i)
    sources[formatted("m{}.sbl", i)] =
        formatted("use m{0}\nfn f{1}() {{ print(c{0}) }}\nconst c{1} = 1\n", (i + 1) % modules, i);
  EXPECT_EQ(run_capped(sources, "gfc check m0.sbl").status, 0);
}

TEST(Growth, MistakesTimesNames) {
  const std::string names = "«20000 × const name_of_‹n› = 1⏎»fn f() { «20000 × print(name_fo_‹n›)⏎» }";
  expect_refusal({{"a.sbl", names}}, "did you mean `name_of_1`");
  // The missing module might declare them, so none is reported.
  expect_refusal({{"a.sbl", "use absent\n" + names}}, "`absent.sbl`");
}

TEST(Growth, FixesAreMadeInOneRound) {
  const Finished finished =
      run_capped({{"a.sba", "«60000 × Emotion: hapy⏎»"}}, "gfc check --fix 2>/dev/null && grep -c happy a.sba");
  EXPECT_THAT(finished.out, HasSubstr("60000"));
}

TEST(Growth, ALongRowOfAMap) {
  const Finished finished =
      run_capped({{"a.sbl", "use arena\nmonster M { start state s { wait } }"}, {"a.map", "@M«1000000 × .»"}},
                 "gfc run a.sbl --map a.map");
  EXPECT_THAT(finished.err, HasSubstr("at most 2048 rows and columns"));
}

TEST(Growth, AReplayOfManyVariables) {
  const Sources busy{
      {"a.sbl", "monster M { «200 × var a‹n› = 0⏎» start state s { loop { «200 × a‹n› += 1⏎» wait } } }"}};
  // Each tick changes 400,000 variables, so the fourth passes the limit. The page says that the run has 500.
  EXPECT_EQ(run_capped(busy, R"(gfc preview a.sbl -o a.html --count 2000 && grep -o '"lastTick":[0-9]*' a.html)").out,
            "\"lastTick\":3\n\"lastTick\":499\n");
  EXPECT_THAT(run_capped(busy, "gfc preview a.sbl -o a.html --count 500000 --ticks 1").err,
              HasSubstr("a replay's limit"));
}

}  // namespace
}  // namespace gfc::test
