// The arena's maps, as `gfc check` and an editor read them.

#include "asking.h"

namespace gfc::test {
namespace {

using ::testing::AllOf;

constexpr const char* keep_source = R"(use arena
enum Mood { calm, cross }
struct Post { spot: vec, mood: Mood = Mood.calm }
monster Rat { start state s { wait } }
monster Guard {
  param pace: float
  param posts: [Post; ..2] = []
  param motto = "halt"
  start state s { print(pace, posts, motto, posts[0].spot, posts[0].mood); wait }
}
)";

/// What `gfc check` prints for a folder of these files, if it fails.
std::string map_errors(const Sources& files) {
  const Scratch folder;
  for (const auto& [name, text] : files) folder.write(name, text);
  const Finished checked = folder.gfc({"check", "--format", "concise"});
  return checked.status == 0 ? "" : checked.out;
}

std::string errors_in_keep(const std::string& map) {
  return map_errors({{"keep.sbl", keep_source}, {"keep.map", map}});
}

/// With the cursor before the first `name`, and more code at the end.
Sources keep_at(const std::string& name, const std::string& more = "") {
  std::string source = keep_source + more;
  return {{"keep.sbl", source.insert(source.find(name), "‸")}};
}

std::string map_after_rename(const std::string& map, const std::string& name, const std::string& new_name) {
  const Sources changed = renamed(keep_at(name) + Sources{{"keep.map", map}}, new_name);
  return changed.contains("keep.map") ? changed.at("keep.map") : map;
}

TEST(MapFiles, AreCheckedAgainstTheirMonsters) {
  EXPECT_EQ(errors_in_keep("#@RG#\nG = Guard(pace = 2)\nwalk 2 0\n"), "");
  EXPECT_THAT(errors_in_keep("#@.x#"), AllOf(HasSubstr("keep.map:1:4"), HasSubstr("a cell is")));
  EXPECT_THAT(errors_in_keep("#@.Q#"), AllOf(HasSubstr("keep.map:1:4"), HasSubstr("stands for none")));
  EXPECT_THAT(errors_in_keep("#@.G#"), AllOf(HasSubstr("keep.map:1:4"), HasSubstr("needs its `pace`")));
  for (const std::string row : {"#@.G#\n", "#@..#\n"})
    EXPECT_THAT(errors_in_keep(row + "G = Gaurd"), AllOf(HasSubstr("keep.map:2:5"), HasSubstr("did you mean `Guard`")));
  EXPECT_THAT(errors_in_keep("#@.G#\nG = Guard(pase = 1)"),
              AllOf(HasSubstr("keep.map:2:11"), HasSubstr("no `param pase`")));
  EXPECT_THAT(errors_in_keep("#@.G#\nG = Guard(pace = true)"),
              AllOf(HasSubstr("keep.map:2:18"), HasSubstr("must be a number")));
}

TEST(MapFiles, WithoutASourceOfTheirStemTakeTheNearbyOneThatFitsBest) {
  const Sources sources{{"ant.sbl", "use arena\nmonster Ant { start state s { wait } }"}, {"keep.sbl", keep_source}};
  EXPECT_EQ(map_errors(sources + Sources{{"hill.map", "#@A#"}, {"maps/hole.map", "#@R#"}}), "");
  EXPECT_THAT(map_errors(sources + Sources{{"maps/gate.map", "#@G#"}}), HasSubstr("needs its `pace`"));
  EXPECT_THAT(map_errors(sources + Sources{{"ant.map", "#@R#"}}), HasSubstr("stands for none"));
}

TEST(MapFiles, DoNotRepeatTheErrorsOfTheirSource) {
  EXPECT_THAT(map_errors({{"a.sbl", "use arena\nmonster A { start state s { oops } }\nmonster {"}, {"a.map", "#@Q#"}}),
              AllOf(HasSubstr("a.sbl:2"), Not(HasSubstr("a.map"))));
}

TEST(MapFiles, AHandleTakesOnlyItsKindOrAnHeir) {
  const auto errors_in = [](const char* legend) {
    return map_errors(
        {{"keep.sbl",
          keep_source + std::string("struct Pen { pets: [Rat; ..2] }\nmonster Mouse extends Rat { }\n"
                                    "monster Keeper { param pen: Pen; start state s { print(pen.pets) } }")},
         {"keep.map", formatted("@RMKK\nK = Keeper(pen = Pen({}))", legend)}});
  };
  EXPECT_EQ(errors_in("[R, M]"), "");
  EXPECT_THAT(errors_in("[none, K]"), HasSubstr("keep.map:2:29: error: this must be a `Rat`, which `K` is not"));
  EXPECT_THAT(errors_in("pets = [player]"), HasSubstr("which `player` is not"));
}

TEST(MapFiles, OfOtherProgramsAreLeftAlone) {
  for (const char* text :
       {"Archive member included to satisfy reference by file (symbol)\n\n.text 0x00\n",
        "# Path: /game/app\n# Arch: arm64\n0x1000 0x34 [1] _main\n", "{\n  global: gfc_*;\n};\n",
        R"({"version":3,"sources":["a.js"],"mappings":"AAAA"})", "// Game: Quake\n{\n\"classname\" \"worldspawn\"\n}\n",
        "type octile\nheight 5\nwidth 2\nmap\n@@\n.T\n..\n..\n@@\n", ""}) {
    const Scratch folder;
    folder.write("keep.sbl", keep_source);
    folder.write("keep.map", text);
    EXPECT_EQ(folder.gfc({"check"}).out, "no errors or warnings in 1 file\n") << text;
    EXPECT_EQ(folder.gfc({"check", "keep.map"}).status, 0) << text;
  }
  EXPECT_EQ(map_errors({{"ai/keep.sbl", keep_source}, {"tiles/level.map", "#@.x#"}}), "");
}

TEST(MapFiles, HaveNoOutputsAndDoNotStopTheirSource) {
  const Scratch folder;
  folder.write("keep.sbl", keep_source);
  folder.write("keep.map", "#@  R#  ");
  EXPECT_EQ(folder.gfc({"build", ".", "-o", "out", "--emit", "c"}).out, "wrote 2 files to out\n");
  EXPECT_EQ(folder.gfc({"fmt", "--check", "keep.map"}).status, 0);
  EXPECT_THAT(folder.gfc({"run", "keep.map"}).err, HasSubstr("gfc run keep.sbl --map keep.map"));
  EXPECT_THAT(folder.gfc({"dump", "keep.map"}).err, HasSubstr("no other form"));
  folder.write("keep.map", "#@.x#");
  EXPECT_EQ(folder.gfc({"run", "keep.sbl", "--monster", "Rat", "--engine", "interpreter"}).status, 0);
}

TEST(MapFiles, FollowAnEditOfTheirSource) {
  Editing editing(keep_at("Rat") + Sources{{"keep.map", "#@R#"}});
  editing.editor.settle();
  EXPECT_EQ(editing.editor.diagnostics["keep.map"].size(), 0);
  editing.editor.replace("keep.sbl", editing.cursor, editing.cursor + 1, "B");
  editing.editor.settle();
  EXPECT_THAT(column(editing.editor.diagnostics["keep.map"], "message"), ElementsAre(HasSubstr("`R` stands for none")));
}

TEST(MapFiles, HaveDefinitionsHoverAndCompletion) {
  const auto with = [](const std::string& map) {
    return Sources{{"keep.sbl", keep_source}, {"keep.map", "#@RG#\n" + map}};
  };
  EXPECT_THAT(definition(with("G = Guard(‸pace = 1)")), ElementsAre("keep.sbl:6:pace"));
  EXPECT_THAT(hover(with("#.‸R.#\nG = Guard(pace = 1)")), HasSubstr("`Rat` starts here, in column 2 of row 1"));
  EXPECT_THAT(offered(with("G = ‸")), ElementsAre("Rat", "Guard"));
  EXPECT_THAT(offered(with("G = Guard(pace = 1, ‸")), ElementsAre("posts", "motto"));
  EXPECT_THAT(offered(with("G = Guard(posts = [‸")), ElementsAre("Post"));
  EXPECT_THAT(offered(with("G = Guard(posts = [Post(mood = ‸")), ElementsAre("calm", "cross", "Mood"));
}

TEST(MapRename, RewritesEachNameInALegend) {
  const std::string legend =
      R"(X = Guard(motto = "halt", pace = 1, posts = [Post(vec(1, 1), cross), Post(spot = vec(1, 1), mood = Mood.cross)]))";
  const std::string test = "test \"t\" { map(\"#@X#\", " + quote(legend) + "); spawn Guard() }\n";
  for (const auto& [name, new_name] : Sources{{"Guard", "Warden"},
                                              {"pace", "gait"},
                                              {"Post", "Stand"},
                                              {"spot", "cell"},
                                              {"Mood", "Temper"},
                                              {"cross", "sour"}}) {
    EXPECT_EQ(renamed(keep_at(name, test) + Sources{{"keep.map", "#@X#\n" + legend}}, new_name),
              (Sources{{"keep.sbl", replaced(keep_source + test, name, new_name)},
                       {"keep.map", "#@X#\n" + replaced(legend, name, new_name)}}))
        << name;
  }
}

TEST(MapRename, KeepsTheMeaningOfEachInitial) {
  EXPECT_EQ(map_after_rename("#@RR#\nwait 1\n", "Rat", "Mouse"), "#@RR#\nwait 1\nR = Mouse\n");
  EXPECT_EQ(map_after_rename("#@R#\r\n// Home.", "Rat", "Mouse"), "#@R#\r\n// Home.\r\nR = Mouse\r\n");
  EXPECT_EQ(map_after_rename("#@R#", "Rat", "rodent"), "#@R#");
  EXPECT_EQ(map_after_rename("#@R#", "Guard", "Warden"), "#@R#");
  EXPECT_EQ(map_after_rename("#@R#", "Guard", "Ranger"), "#@R#\nR = Rat\n");
  EXPECT_THAT(refusal(keep_at("Rat") + Sources{{"keep.map", "#@Rx#"}}, "Mouse"), HasSubstr("`keep.map` has an error"));
}

TEST(MapRename, InATestMindsOnlyTheMonstersThatItSpawns) {
  const std::string raven = "monster Raven extends Rat { }\n";
  const auto test = [](const std::string& rows, const std::string& code) {
    return "test \"t\" { map(" + rows + "); " + code + " }\n";
  };
  EXPECT_EQ(
      renamed(keep_at("Raven", raven + test("\"#@R#\"", "spawn Raven()") + test("\"#@R#\"", "spawn Rat()")), "Crow")
          .at("keep.sbl"),
      keep_source + replaced(raven, "Raven", "Crow") + test(R"("#@R#", "R = Crow")", "spawn Crow()") +
          test("\"#@R#\"", "spawn Rat()"));
  EXPECT_THAT(refusal(keep_at("Raven", raven + test("\"#@RR#\"", "repeat 1 { spawn Rat() }; spawn Raven()")), "Crow"),
              HasSubstr("the `R` at keep.sbl:12 stands for Rat and Raven"));
}

TEST(MapRename, InATestGivesAMonsterThatSharedALetterItsOwnCells) {
  const auto source = [](const std::string& name, const std::string& rows) {
    return formatted(
        "monster {0} extends Rat {{ }}\ntest \"t\" {{ map({1}); spawn Rat(); let a = spawn {0}(); spawn Rat() }}\n",
        name, rows);
  };
  EXPECT_EQ(renamed(keep_at("Raven", source("Raven", R"("#@R#", "#RR#")")), "Crow").at("keep.sbl"),
            keep_source + source("Crow", R"("#@R#", "#CR#", "C = Crow")"));
  EXPECT_EQ(renamed(keep_at("Raven", source("Raven", R"("#PRRR#")")), "Pigeon").at("keep.sbl"),
            keep_source + source("Pigeon", R"("#PRZR#", "Z = Pigeon")"));
  // It started on no letter, and must not begin to.
  EXPECT_EQ(renamed(keep_at("Owl", source("Owl", R"("#@RRC#")")), "Crow").at("keep.sbl"),
            keep_source + source("Crow", R"("#@RRC#", "Z = Crow")"));
}

}  // namespace
}  // namespace gfc::test
