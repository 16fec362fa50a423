// Each stage here is written to a .scene, loaded and merged by the runtime, and compared as JSON.

#include <algorithm>

#include <nlohmann/json.hpp>

#include <gfc/scene_stage.h>

#include "core/binaries.h"
#include "support/analysed.h"
#include "testing.h"

namespace gfc::test {
namespace {

using nlohmann::json;

json stage_of(const std::string& text, const std::optional<std::string>& timeblock = {},
              const std::vector<std::string>& assumptions = {}) {
  return json::parse(Analysed("hal.sif", text).dump("json", timeblock, assumptions));
}

std::vector<json> column(const json& entries, const char* key) {
  std::vector<json> values;
  for (const json& entry : entries) values.push_back(entry.value(key, json()));
  return values;
}

TEST(Scene, DefaultsAreFilledInAndWhatHasNoneStaysAbsent) {
  json stage = stage_of(
      "[GENERAL]\nScene=Hal\nCameraBounds=walls\nGlobalLight\n[ACTORS]\nModel=kpr,talk=chat.gas\n[MODELS]\nmodel=m\n"
      "[POSITIONS]\nA\n[CINEMATIC_CAMERAS]\nC\n[GROUPS]\nlabel=g,a,b");
  EXPECT_EQ(stage["general"], json::parse(R"({"scene": "Hal", "camerabounds": [{"model": "walls", "type": "static"}],
      "globallight": {"pos": [100, 100, -500], "color": [1, 1, 1], "ambient": 0.3}})"));
  EXPECT_EQ(stage["actors"][0],
            json::parse(R"({"model": "kpr", "idle": "kprIdle.gas", "talk": "chat.gas", "listen": "chat.gas",
      "ego": false, "hidden": false, "file": "hal.sif", "line": 6})"));
  EXPECT_EQ(stage["models"][0]["noun"], "NONE");
  EXPECT_EQ(stage["models"][0]["type"], "scene");
  EXPECT_EQ(stage["positions"][0], json::parse(R"({"label": "A", "file": "hal.sif", "line": 10})"));
  EXPECT_EQ(
      stage["cinematic_cameras"][0],
      json::parse(R"({"label": "C", "angle": [0, 0], "pos": [0, 0, 0], "fov": 60, "file": "hal.sif", "line": 12})"));
  EXPECT_EQ(stage["groups"][0]["models"], json::parse(R"(["a", "b"])"));
}

TEST(Scene, DefectsAreReadAsTheEnginesReadThem) {
  json stage = stage_of(
      "[POSITIONS\nA,pos={--12,.5,3},heading=11.03.58\nB,heading=1,heading=2,pos=x{1,2,3\n[REGIONS]]\nR,rect={1,2,,3,"
      "4}");
  EXPECT_THAT(column(stage["positions"], "pos"), ElementsAre(json{-12, 0.5, 3}, json{1, 2, 3}));
  EXPECT_THAT(column(stage["positions"], "heading"), ElementsAre(11.03, 2));
  EXPECT_EQ(stage["regions"][0]["rect"], (json{1, 2, 3, 4}));
}

TEST(Scene, ConditionsFollowSheepsPrecedence) {
  const std::map<std::string, bool> conditions{{"1 || 0 && 0", true},
                                               {"1 + 2 * 3 == 7", true},
                                               {"7 / 2 == 3", true},
                                               {"7 / 2.0 == 3", false},
                                               {"10 - 3 - 2 <> 5", false},
                                               {"!0 + 1 == 2", true},
                                               {"-7 % 4 == -3;", true},
                                               {"2 < 1 == 0", true},
                                               {"1 / 0", false},
                                               {R"("A" == "a")", true},
                                               {R"(GetFlag("other"))", false},
                                               {R"(IsCurrentTime("110A") && getflag("X") >= 3)", true},
                                               {R"(IsCurrentTime("112p"))", false}};
  for (const auto& [condition, holds] : conditions) {
    EXPECT_EQ(stage_of("[AMBIENT={" + condition + "}]\na.stk", "110a", {R"(GetFlag( "x" ) = 3)"})["ambient"].size(),
              holds ? 1U : 0U)
        << condition;
  }
}

TEST(Scene, ASpecificFileMergesOverItsGenericOne) {
  const Sources location{
      {"R25.SIF",
       "[GENERAL]\nScene=day\nFloor=f\nCameraBounds=a\nGlobalLight,color={0,0,1}\n[ACTORS]\nmodel=a,ego\n"
       "[ROOM_CAMERAS]\nA\nB,default\nC\n[POSITIONS]\nP,heading=1"},
      {"r25202p.sif",
       "[GENERAL]\nScene=night\nCameraBounds=b\nGlobalLight,ambient=0\n[ACTORS]\nmodel=b,ego,pos=P,initAnim=sit\n"
       "[ROOM_CAMERAS]\nD,default\nE\n[POSITIONS]\np,heading=2"},
      {"r25110a.sif", "[GENERAL]\nFloor=other"}};
  json stage = json::parse(Analysed("r25202p.sif", location).dump("json"));
  EXPECT_EQ(stage, json::parse(Analysed("R25.SIF", location).dump("json", "202P")));
  EXPECT_EQ(stage["general"]["scene"], "night");
  EXPECT_EQ(stage["general"]["floor"], "f");
  EXPECT_EQ(stage["general"]["globallight"],
            json::parse(R"({"pos": [100, 100, -500], "color": [0, 0, 1], "ambient": 0})"));
  EXPECT_THAT(column(stage["general"]["camerabounds"], "model"), ElementsAre("a", "b"));
  EXPECT_THAT(column(stage["actors"], "ego"), ElementsAre(false, true));
  EXPECT_FALSE(stage["actors"][1].contains("pos"));
  EXPECT_THAT(column(stage["room_cameras"], "default"), ElementsAre(false, false, false, true));
  EXPECT_THAT(column(stage["cinematic_cameras"], "label"), ElementsAre("E"));
  EXPECT_THAT(column(stage["positions"], "heading"), ElementsAre(1));
}

TEST(Scene, CommentsAndExtensionsStayOutOfNames) {
  json stage = stage_of("[AMBIENT]\na.stk /* old\nb.stk */ c/* new */.stk\n[ACTORS]\nmodel=gab.MOD");
  EXPECT_THAT(column(stage["ambient"], "label"), ElementsAre("a.stk", "c.stk"));
  EXPECT_EQ(stage["actors"][0]["listen"], "gabTalk.gas");
}

TEST(Scene, ANetpathKeepsItsWildcards) {
  const std::map<std::string, std::string> values{{"Netpath=n:/art/*;n:/all/*", "n:/art/*;n:/all/*"},
                                                  {"NETPATH = /art/*/* // why", "/art/*/*"},
                                                  {"netpath=art/*;sound/", "art/*;sound/"},
                                                  {"Floor=f, Netpath=my art/*.*, Custom=c", "my art/*.*"},
                                                  {"Netpath=art/* /* old */", "art/*"},
                                                  {"Netpath=art//*", "art"}};
  for (const auto& [line, netpath] : values) {
    json general = stage_of("[GENERAL]\n" + line + "\nScene=hal")["general"];
    EXPECT_EQ(general["netpath"], netpath) << line;
    EXPECT_EQ(general["scene"], "hal") << line;
  }
}

TEST(Scene, AFunctionCanReturnAString) {
  const std::string text = R"([AMBIENT={GetEgoName() == "Grace"}]
hers.stk
[AMBIENT={GetEgoName() != "Grace"}]
not_hers.stk
[AMBIENT={GetEgoName() == ""}]
nobodys.stk)";
  const auto playing = [&](const std::vector<std::string>& assumptions) {
    return column(stage_of(text, "110a", assumptions)["ambient"], "label");
  };
  EXPECT_THAT(playing({}), ElementsAre("not_hers.stk", "nobodys.stk"));
  EXPECT_THAT(playing({R"(GetEgoName() = "GRACE")"}), ElementsAre("hers.stk"));
  EXPECT_THAT(playing({"GetEgoName()=0"}), ElementsAre("not_hers.stk"));
}

TEST(Scene, AReplacedEgoLeavesNoSecondCopyOfItsActor) {
  const Sources location{{"hal.sif", "[ACTORS]\nmodel=kpr, noun=KEEPER, ego"},
                         {"hal110a.sif", "[ACTORS]\nmodel=KPR, ego"},
                         {"hal112p.sif", "[ACTORS]\nmodel=gul, ego\nmodel=wet, noun=keeper"}};
  const auto models_in = [&](const char* timeblock) {
    return column(json::parse(Analysed("hal.sif", location).dump("json", timeblock))["actors"], "model");
  };
  EXPECT_THAT(models_in("110a"), ElementsAre("KPR"));
  EXPECT_THAT(models_in("112p"), ElementsAre("gul", "wet"));
  EXPECT_THAT(models_in("102p"), ElementsAre("kpr"));
}

TEST(Scene, AFixChangesNothingOfHowALineIsRead) {
  const std::string text =
      "[POSITIONS\nA,heading=1,heading=11.03.58,pos=x{--1,,2,3\nB,heading=\n[ACTORS={1}]]\nmodel=a,ego\nmodel=b,ego="
      "no\n"
      "[POSITIONS]\na,heading=2\n/* why */\n[GENERAL]\nScene=hal /* the hall */\n[ROOM_CAMERAS]\nWIDE";
  const Analysed scene("hal.sif", text);
  ASSERT_EQ(scene.warnings().size(), 11U);
  for (const Diagnostic& warning : scene.warnings()) {
    ASSERT_THAT(warning.fixes, Not(IsEmpty())) << warning.message;
    const auto& [span, replacement] = warning.fixes.front().edits.front();
    EXPECT_EQ(stage_of(std::string(text).replace(span.begin, span.text().size(), replacement)), stage_of(text))
        << warning.message;
  }
}

TEST(Scene, AGameFindsLabelsInAnyCaseAndIsAskedForCalls) {
  const std::string text =
      "[DIALOGUE_CAMERAS]\nÉté,fov=1\nNEAR,fov=2\n[ROOM_CAMERAS={GetTopicCount(\"Jean\", \"Room\")}]\nÉTÉ,fov=3";
  const auto file = load_binary<runtime::scene::File>("hal.scene", Analysed("hal.sif", text).output(".scene"));
  const auto stage = runtime::scene::merge_stage(
      {&file, 1}, "110a", [](std::string_view function, std::span<const runtime::sheep::Value> arguments) {
        EXPECT_EQ(function, "GetTopicCount");
        EXPECT_THAT(arguments, ElementsAre(runtime::sheep::Value("Jean"), runtime::sheep::Value("Room")));
        return 1;
      });
  EXPECT_EQ(*find_camera(stage, "été")->get<double>("fov"), 3);
  EXPECT_EQ(*find_camera(stage, "near")->get<double>("fov"), 2);
  EXPECT_EQ(find_camera(stage, "far"), nullptr);
  EXPECT_EQ(find_labelled(stage, "positions", "near"), nullptr);
}

TEST(Scene, BuiltFilesDumpAsTheirSourcesDoAwayFromTheirSettings) {
  const Scratch folder;
  folder.copy_in(source_root() / "examples", "game");
  ASSERT_EQ(folder.gfc({"build", "game/scenes", "-o", "out"}).status, 0);
  for (const std::string arguments :
       {"hal.X", "hal111p.X", "hal.X --timeblock 111P", R"(hal.X --timeblock 106p --assume 'getflag("hasoil")=1')"}) {
    const Finished built = folder.shell("gfc dump out/" + replaced(arguments, "X", "scene"));
    EXPECT_THAT(built.out, HasSubstr("KEEPER")) << built.err;
    EXPECT_EQ(built.out, folder.shell("gfc dump game/scenes/" + replaced(arguments, "X", "sif")).out);
  }
}

TEST(Scene, TheSpecificationsExamplesFillAllThirteenSections) {
  if (!exists(samples())) GTEST_SKIP();
  Analysed scene("din.sif", read_file(samples() / "scene/din.sif"));
  // The examples were not written to go together.
  EXPECT_THAT(summaries(scene.warnings()),
              ElementsAre(HasSubstr("sif/superseded"), HasSubstr("`GABRIEL_INIT` is missing"),
                          HasSubstr("`KITCHEN_DOOR` is missing"), HasSubstr("`dinfireplace` is missing"),
                          HasSubstr("a range is written `110a12p`"), HasSubstr("`EMILIO` is missing")));
  const json stage = json::parse(scene.dump("json", "110a"));
  EXPECT_EQ(std::ranges::count_if(stage, [](const json& section) { return !section.empty(); }), 13);
  EXPECT_EQ(stage["general"]["netpath"], R"(n:\art\locations\din\*;n:\art\1-10a\*)");
}

}  // namespace
}  // namespace gfc::test
