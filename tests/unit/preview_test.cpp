// `gfc preview` and `gfc animate -o` as commands. tests/editors/ has the pages in a browser.

#include <nlohmann/json.hpp>

#include "testing.h"

namespace gfc::test {
namespace {

using nlohmann::json;

class Preview : public ::testing::Test, public Scratch {
 protected:
  json data_of(const std::string& arguments) const {
    const Finished run = shell("gfc preview --format json -o - " + arguments);
    EXPECT_EQ(run.status, 0) << run.err;
    return json::parse(run.out);
  }

  void expect_refusal(const std::string& command, const std::string& words) const {
    const Finished run = shell(command);
    EXPECT_EQ(run.status, 2) << command;
    EXPECT_THAT(run.err, HasSubstr(words)) << command;
  }
};

TEST_F(Preview, APageIsTheSameFromAnywhereAndNamesNoFolderAboveIt) {
  copy_in(source_root() / "examples", "here");
  copy_in(source_root() / "examples", "some/where else");
  for (const std::string file :
       {"film/night.xrf", "film/lighthouse.net", "film/dawn.mlf", "scenes/hal111p.sif", "movies/arrival.movie",
        "scripts/gull.sba", "words/Actions/eat_patient7.sba", "words/Metadata/cat.meta", "monsters/cellar.sbl"}) {
    const Finished run = shell(formatted(
        "gfc preview here/{0} -o a.html && cd 'some/where else' && gfc preview {0} -o - | cmp - ../../a.html", file));
    EXPECT_EQ(run.status, 0) << file << run.out << run.err;
    EXPECT_EQ(read("a.html").find(path().string()), std::string::npos) << file;
    EXPECT_FALSE(data_of("here/" + file)["view"].is_null()) << file;
  }
}

TEST_F(Preview, ErrorsGoIntoThePageAndTheStatus) {
  write("nap.sba", "Idle: 5\nEmotion: hapy\n");
  const Finished run = gfc({"preview", "nap.sba", "-o", "-", "--format", "json"});
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.err, HasSubstr("nap.sba:2:10"));
  const json data = json::parse(run.out);
  EXPECT_TRUE(data["view"].is_null());
  EXPECT_EQ(data["problems"][0]["code"], "sba/wrong-type");
  EXPECT_EQ(data["problems"][0]["place"], json({0, 2}));
}

TEST_F(Preview, UnsavedTextsStandInForFiles) {
  write("a.sbl", "use b\nmonster A extends B { }\n");
  write("b.sbl", "monster B { start state saved { wait 1 } }\n");
  write("edits.json", R"({"b.sbl": "monster B { start state typed { wait 1 } }"})");
  EXPECT_EQ(data_of("a.sbl --unsaved <edits.json")["view"]["monsters"][1]["states"][0]["name"], "typed");
  expect_refusal("echo '[1]' | gfc preview a.sbl --unsaved -o -", "texts by their paths");
}

TEST_F(Preview, ARequestThatCannotBeMetWritesNothing) {
  write("a.sbl", "monster A { start state s { wait 1 } }\n");
  write("hal.sif", "[GENERAL]\n");
  write("notes.txt", "");
  expect_refusal("gfc preview a.sbl", "--output is required");
  expect_refusal("gfc preview lost.sbl -o a.html", "lost.sbl");
  expect_refusal("gfc preview notes.txt -o a.html", "notes.txt");
  expect_refusal("gfc preview a.sbl -o hal.sif", "the name of a source");
  expect_refusal("gfc preview a.sbl -o a.html --timeblock 110a", "--timeblock");
  expect_refusal("gfc preview a.sbl -o a.html --monster B", "`B`");
  expect_refusal("gfc preview a.sbl -o a.html --count 1001 --ticks 1000", "limit of 1000000 monster-ticks");
  expect_refusal("gfc preview hal.sif -o a.html --timeblock noon", "noon");
  EXPECT_THAT(files_under(path()), ElementsAre("a.sbl", "hal.sif", "notes.txt"));
  EXPECT_EQ(read("hal.sif"), "[GENERAL]\n");
}

TEST_F(Preview, AReplayHasEachDeedAndWhetherItReached) {
  write("rat.sbl", R"(use arena
    monster Rat { start state s { look for player; wait; strike at player; wait; shoot at player with 3; wait; shout within 2.5; wait 100 } })");
  write("rat.map", "@..R#R\n");
  const json replay = data_of("rat.sbl --ticks 5")["view"]["replays"][0];
  json deeds = json::array();
  std::ranges::copy_if(replay["deeds"], std::back_inserter(deeds),
                       [](const json& deed) { return deed[1] != "noise" || deed[0] == 4; });
  // The first rat is three cells off, too far to strike, and the second is behind the wall.
  EXPECT_EQ(deeds, json::parse(R"([[1, "look", 0, 2, true], [1, "look", 1, 2, false],
                                   [2, "blow", 0, 2, false], [2, "blow", 1, 2, false],
                                   [3, "shot", 0, 2, true], [3, "shot", 1, 2, false],
                                   [4, "noise", 0, 2.5, true], [4, "noise", 1, 2.5, true]])"));
  EXPECT_EQ(replay["bodies"][2]["health"], json::parse("[[0, 100], [3, 97]]"));
  EXPECT_EQ(replay["walls"], json({"....#."}));
}

TEST_F(Preview, ATrapIsShownWithTheReplayThatLeadsToIt) {
  write("a.sbl", "monster A {\n  var n = 2\n  start state s { n -= 1; print(6 / n); wait 1 }\n}\n");
  const Finished run = gfc({"preview", "a.sbl", "-o", "-", "--format", "json"});
  EXPECT_EQ(run.status, 1);
  const json data = json::parse(run.out);
  EXPECT_EQ(data["problems"][0]["place"], json({0, 3}));
  EXPECT_EQ(data["view"]["replays"][0]["bodies"][0]["status"], json::parse(R"([[0, "running"], [2, "trapped"]])"));
}

TEST_F(Preview, AStorysPageDrawsWhatAnimateDoes) {
  copy_in(source_root() / "examples/words", ".");
  const std::string story = "The dragon ate the broccoli in the forest. The robot danced.";
  ASSERT_EQ(gfc({"animate", story, "-o", "story.html"}).status, 0);
  const std::string page = read("story.html"), opening = R"(id="data">)";
  const std::size_t start = page.find(opening) + opening.size();
  const json view = json::parse(page.substr(start, page.find('<', start) - start))["view"];
  for (std::size_t index = 7; index < view["frames"].size(); index += 101) {
    const json& frame = view["frames"][index];
    const double time = (frame["tick"].get<double>() + 0.01) / view["ticksPerSecond"].get<double>();
    const json drawn = json::parse(
        gfc({"animate", story, "--format", "json", "--engine", "interpreter", "--at", formatted("{}", time)})
            .out)["draw"];
    ASSERT_EQ(frame["sprites"].size(), drawn.size()) << time;
    for (std::size_t i = 0; i < drawn.size(); ++i) {
      const json& sprite = frame["sprites"][i];
      EXPECT_EQ(view["pictures"][sprite[0].get<std::size_t>()]["name"], drawn[i]["image"]);
      for (std::size_t part = 0; part < 6; ++part)
        EXPECT_NEAR(sprite[2 + part].get<double>(), drawn[i]["transform"][part].get<double>(), part < 4 ? 0.002 : 0.06);
    }
  }
  EXPECT_GT(view["frames"].size(), 200U);
}

}  // namespace
}  // namespace gfc::test
