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

TEST_F(Preview, AFilmsPageHoldsEachClipOnceAndOnlyNamesWhatHasNoRoom) {
  const std::string four_mebibytes(std::size_t{4} << 20U, '\1');
  write("clips/first.webm", four_mebibytes);
  write("clips/second.webm", four_mebibytes);
  write("clips/small.webm", "\1\2\3");
  std::string film;
  int shots = 0;
  for (const char* clip : {"first", "second", "first", "small", "lost"}) {
    film += formatted("FILM s{}\nTYPE SHOT\nVIDEO \"clips/{}.webm\"\nLINK s{}\n", shots, clip, shots + 1);
    ++shots;
  }
  write("a.mlf", film + "FILM s5\nTYPE SHOT\nLINK END\n");
  const json view = data_of("a.mlf")["view"];
  json clips = json::array();
  for (const json& component : view["components"]) {
    if (component["role"] == "film") clips.push_back(component["clip"]);
  }
  EXPECT_EQ(clips, json::parse("[0, 1, 0, 2, null, null]"));
  EXPECT_TRUE(view["media"][0]["bytes"].is_string());
  EXPECT_EQ(view["media"][1], json::parse(R"({"name": "clips/second.webm", "bytes": null, "needsConverting": false})"));
  EXPECT_EQ(view["media"][2]["bytes"], "AQID");
}

TEST_F(Preview, AReplayHasEachDeedAndWhetherItReached) {
  write("rat.sbl", R"(use arena
    monster Rat { start state s { look for player; wait; strike at player; wait; shoot at player with 3; wait; shout within 2.5; wait 100 } })");
  write("rat.map", "@..R#R\n");
  const json replay = data_of("rat.sbl --ticks 5")["view"]["replays"][0];
  json deeds = json::array();
  std::ranges::copy_if(replay["deeds"], std::back_inserter(deeds),
                       [](const json& deed) { return deed[1] != "noise" || deed[0] == 3; });
  // The first rat is three cells off, too far to strike, and the second is behind the wall.
  EXPECT_EQ(deeds, json::parse(R"([[0, "look", 0, 2, true], [0, "look", 1, 2, false],
                                   [1, "blow", 0, 2, false], [1, "blow", 1, 2, false],
                                   [2, "shot", 0, 2, true], [2, "shot", 1, 2, false],
                                   [3, "noise", 0, 2.5, true], [3, "noise", 1, 2.5, true]])"));
  EXPECT_EQ(replay["bodies"][2]["health"], json::parse("[[0, 100], [2, 97]]"));
  EXPECT_EQ(replay["walls"], json({"....#."}));
}

TEST_F(Preview, ASpawnedMonsterJoinsTheReplayBeforeThePlayer) {
  write("nest.sbl", R"(use arena
    monster Chick { param bite: int; start final state peck { shoot at player with bite } }
    monster Nest { start final state hatch { wait 2; spawn Chick(bite = 7); shoot at player with 1; wait 9 } })");
  write("nest.map", "N...@\n");
  const json replay = data_of("nest.sbl --ticks 5")["view"]["replays"][0];
  ASSERT_EQ(replay["bodies"].size(), 3U);
  EXPECT_EQ(replay["bodies"][1]["name"], "Chick 1");
  EXPECT_EQ(replay["bodies"][1]["status"], json::parse(R"([[2, "running"], [3, "stopped"]])"));
  EXPECT_EQ(replay["bodies"][2]["health"], json::parse("[[0, 100], [2, 99], [3, 92]]"));
  EXPECT_THAT(replay["deeds"], ::testing::IsSupersetOf({json::parse(R"([2, "shot", 0, 2, true])"),
                                                        json::parse(R"([3, "shot", 1, 2, true])")}));
}

TEST_F(Preview, ADiagramHasGroupsAndArgumentsAndARequiredParameterIsAskedFor) {
  write("imp.sbl", R"(monster Imp {
    param hp: int
    group alive { when hp == 0 { goto dead }; start state idle { goto fight(self) }; state fight(foe: entity) { print(foe) } }
    final state dead { } })");
  const json data = data_of("imp.sbl");
  const json& imp = data["view"]["monsters"][0];
  EXPECT_EQ(imp["groups"], json::parse(R"([{"name": "alive", "parent": null}])"));
  EXPECT_EQ(imp["states"][1]["heading"], "fight(foe)");
  EXPECT_EQ(imp["states"][1]["group"], 0);
  EXPECT_EQ(imp["states"][2]["group"], nullptr);
  EXPECT_EQ(imp["transitions"][0]["group"], 0);
  EXPECT_THAT(data.dump(), HasSubstr("no replay of `Imp`, because a parameter has no default"));
  EXPECT_EQ(data_of("imp.sbl --params hp=0")["view"]["replays"][0]["bodies"][0]["state"], json::parse("[[0, 2]]"));
}

TEST_F(Preview, ATrapIsShownWithTheReplayThatLeadsToIt) {
  write("a.sbl", "monster A {\n  var n = 2\n  start state s { n -= 1; print(6 / n); wait 1 }\n}\n");
  const Finished run = gfc({"preview", "a.sbl", "-o", "-", "--format", "json"});
  EXPECT_EQ(run.status, 1);
  const json data = json::parse(run.out);
  EXPECT_EQ(data["problems"][0]["place"], json({0, 3}));
  EXPECT_EQ(data["view"]["replays"][0]["bodies"][0]["status"], json::parse(R"([[0, "running"], [1, "trapped"]])"));
  const json& log = data["view"]["replays"][0]["log"];
  const json& last = log["sayings"][log["lines"].back().get<std::size_t>()];
  EXPECT_THAT(last["text"].get<std::string>(), HasSubstr("traps: "));
  EXPECT_EQ(last["place"], json({0, 3}));
}

TEST_F(Preview, ADictionarysScriptIsPlayedByThoseWhoPickIt) {
  copy_in(source_root() / "examples/words", ".");
  for (const auto& [file, role] : {std::pair{"eat_actor8.sba", 0}, {"eat_patient1.sba", 1}, {"fly_actor1.sba", 0}}) {
    const json data = data_of(formatted("Actions/{}", file));
    EXPECT_THAT(data["notes"], IsEmpty()) << file;
    EXPECT_THAT(data["view"]["sounds"], Not(IsEmpty())) << file;
    for (const json& sentence : data["view"]["sentences"]) {
      const json& part = sentence["parts"][role];
      EXPECT_EQ(data["sources"][part["source"].get<std::size_t>()]["name"], file);
      EXPECT_TRUE(std::filesystem::exists(path() / "Metadata" / (part["character"].get<std::string>() + ".meta")));
    }
  }
}

TEST_F(Preview, StandInsPlayADictionarysScriptWhenAskedTo) {
  copy_in(source_root() / "examples/words", ".");
  const json view = data_of("Actions/eat_actor8.sba --stand-ins")["view"];
  ASSERT_EQ(view["sentences"].size(), 1U);
  EXPECT_EQ(view["sentences"][0]["parts"][0]["character"], "actor");
  EXPECT_THAT(view["sounds"], IsEmpty());
}

TEST_F(Preview, ABrokenCharacterIsNotReplacedInSilence) {
  copy_in(source_root() / "examples/words", ".");
  write("Metadata/cat.meta", read("Metadata/cat.meta") + "\n???\n");
  EXPECT_THAT(data_of("Actions/eat_actor8.sba")["notes"].dump(), HasSubstr("the cast leaves out `cat.meta`"));
}

TEST_F(Preview, ASentenceThatIsNotUnderstoodIsExplainedInItsPage) {
  copy_in(source_root() / "examples/words", ".");
  EXPECT_EQ(gfc({"animate", "The dragoon ate.", "-o", "story.html"}).status, 1);
  EXPECT_THAT(read("story.html"), HasSubstr("`dragoon`"));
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
