// `gfc test` on the comments of films, scenes, movies and scripts. tests/cases/common/ has each form of expectation.

#include <nlohmann/json.hpp>

#include "testing.h"

namespace gfc::test {
namespace {

using nlohmann::json;

class Expectations : public ::testing::Test, public Scratch {
 protected:
  /// "file:line status" for each test.
  std::vector<std::string> outcomes(const std::string& arguments = "") const {
    const json report = json::parse(shell("gfc test --format json " + arguments).out);
    std::vector<std::string> lines;
    lines.reserve(report["tests"].size());
    for (const json& test : report["tests"]) {
      lines.push_back(formatted("{}:{} {}", test["file"].get<std::string>(), test["line"].get<int>(),
                                test["status"].get<std::string>()));
    }
    return lines;
  }
};

TEST_F(Expectations, RunInEachLanguageWithItsOwnArguments) {
  write("a.mlf",
        "# gfc: test --choices b => films[-1].tag == \"B\"\n# gfc: test --choices a => films[-1].tag == \"B\"\n"
        "# gfc: test => ended == false\n"
        "FILM l\nTYPE LOOP\nLINK a b l\nFILM a\nTYPE SHOT\nLINK END\nFILM b\nTYPE SHOT\nLINK END\n");
  write("hal.sif",
        "// gfc: test --assume 'GetFlag(\"a b\")=1' => models[0].model == \"key\"\n"
        "// gfc: test --assume GetFlag(\"a b\")=1 => models.length == 1\n"
        "# gfc: test => models.length == 1\n"
        "[MODELS={GetFlag(\"a b\")}]\nmodel=key\n");
  write("in/walk.sba",
        "// gfc: test --patient \"../the cat.sba\" => final.patient.x == 700\n# gfc: test => final.actor.x == 650\n"
        "Reposition: 650, yGround, Linear, 300\n");
  write("the cat.sba", "Reposition: 700, yGround, Linear, 300\n");
  EXPECT_THAT(outcomes(),
              ElementsAre("a.mlf:1 passed", "a.mlf:2 failed", "a.mlf:3 passed", "hal.sif:1 passed", "hal.sif:2 passed",
                          "hal.sif:3 failed", "in/walk.sba:1 passed", "in/walk.sba:2 passed"));
  EXPECT_EQ(shell("cd in && gfc test --engine interpreter").status, 0);
  EXPECT_THAT(outcomes("--filter '--choices a'"), ElementsAre("a.mlf:2 failed"));
  EXPECT_EQ(gfc({"test", "--filter", "nothing"}).status, 2);
  EXPECT_EQ(gfc({"test", "the cat.sba"}).status, 2);
}

TEST_F(Expectations, FailForAPlaythroughThatFaultsOrLeavesChoicesUnused) {
  // The viewer's profile never changes, so the switch always leads back. A film with that error is not tested at all.
  write("gfc.toml", "[levels]\n\"film/no-way-out\" = \"allow\"\n");
  write("round.mlf",
        "# gfc: test => points == 0\n# gfc: test => fault != null\n"
        "FILM hall\nTYPE SHOT\nLINK pick\nCONTROL pick\nTYPE SWITCH\nDATA 0 0 0 0 0\nDATA 5 5 5 5 5\nLINK hall END\n");
  write("short.mlf",
        "# gfc: test --choices a => ended == true\n# gfc: test --choices a,b => ended == true\n"
        "FILM ask\nTYPE LOOP\nLINK END END ask\n");
  EXPECT_THAT(outcomes(),
              ElementsAre("round.mlf:1 failed", "round.mlf:2 passed", "short.mlf:1 passed", "short.mlf:2 failed"));
  EXPECT_THAT(gfc({"test"}).out, ::testing::AllOf(HasSubstr("the playthrough ends in a fault: "),
                                                  HasSubstr("ends with 1 choice left over, from number 2 on")));
}

TEST_F(Expectations, OfANamedFileRunWithoutThoseOfItsUnit) {
  write("hal.sif", "// gfc: test => actors.length == 0\n[GENERAL]\n");
  write("hal110a.sif", "// gfc: test => actors.length == 1\n[ACTORS]\nmodel=a\n");
  EXPECT_THAT(outcomes("hal110a.sif"), ElementsAre("hal110a.sif:1 passed"));
  write("words/Metadata/.keep", "");
  write("words/Actions/a_actor0.sba", "# gfc: test => duration == 1\nIdle: 1\n");
  write("words/Actions/b_actor0.sba", "# gfc: test => duration == 2\nIdle: 2\n");
  EXPECT_THAT(outcomes("words"),
              ElementsAre("words/Actions/a_actor0.sba:1 passed", "words/Actions/b_actor0.sba:1 passed"));
}

TEST_F(Expectations, AMalformedOneFailsWhateverTheFilterAndTheLevels) {
  write("a.sba", "# gfc: test => duration == 1\n# gfc: test => duration 1\nIdle: 1\n");
  EXPECT_EQ(gfc({"check"}).status, 0);
  write("gfc.toml", "[levels]\n\"gfc/malformed-expectation\" = \"allow\"\n");
  EXPECT_THAT(outcomes("--filter =="), ElementsAre("a.sba:1 passed", "a.sba:2 failed"));
  EXPECT_EQ(gfc({"test", "--filter", "=="}).status, 1);
}

TEST_F(Expectations, ARunThatGivesNoJsonFailsAndSaysWhy) {
  write("a.sba",
        "# gfc: test --patient wrong.sba => duration != 0\n# gfc: test --patient gone.sba => duration != 0\nIdle: 1\n");
  write("wrong.sba", "Dance: 1\n");
  write("a.mlf", "# gfc: test --choices hit => ended != null\nFILM l\nTYPE LOOP\nLINK END END l\n");
  const Finished run = gfc({"test", "a.sba", "a.mlf"});
  EXPECT_EQ(run.status, 1);
  for (const char* words :
       {"no macro-action `Dance`", "cannot read `gone.sba`", "choice 1 is `hit`", "0 passed, 3 failed"})
    EXPECT_THAT(run.out, HasSubstr(words));
}

TEST_F(Expectations, AreReadAsPeopleSaveThem) {
  write("gfc.toml", "encoding = 'windows-1252'");
  write(
      "a.sba",
      "#\xA0gfc:\xA0test\xA0=>\tfinal.actor.facing\xA0==\xA0\x93right\x94\r# gfc: test => duration == 1\rIdle: 1\x1A");
  EXPECT_THAT(outcomes(), ElementsAre("a.sba:1 passed", "a.sba:2 passed"));
}

}  // namespace
}  // namespace gfc::test
