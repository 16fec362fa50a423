// `gfc build` replaces and removes its own outputs, and nobody else's files.

#include <random>

#include "support/analysed.h"
#include "testing.h"

namespace gfc::test {
namespace {

class OutputFolder : public ::testing::Test, public Scratch {
 protected:
  static constexpr std::string_view monster = "monster Guard { start state idle { wait 1 } }\n";
  static constexpr std::string_view film = "FILM a\nTYPE SHOT\nLINK END\n";

  void succeed(const std::string& command) const {
    const Finished run = shell(command);
    EXPECT_EQ(run.status, 0) << command << '\n' << run.err;
  }

  /// The command stops, names the file, and changes nothing.
  void expect_stop(const std::string& command, const std::string& file) const {
    const Sources before = contents_of(".");
    const Finished run = shell(command);
    EXPECT_EQ(run.status, 2) << command;
    EXPECT_THAT(run.err, HasSubstr('`' + file + '`'));
    EXPECT_EQ(contents_of("."), before) << command;
  }

  Sources contents_of(const Path& folder) const {
    Sources contents;
    for (const std::string& name : files_under(path() / folder)) contents[name] = read(folder / name);
    return contents;
  }

  std::vector<std::string> outputs() const {
    std::vector<std::string> names = files_under(path() / "out");
    std::erase(names, ".gfc-output");
    return names;
  }

  void copy_fixture(const std::string& name, const Path& place) const {
    write(place, read_file(source_root() / "tests/formats" / name));
  }
};

TEST_F(OutputFolder, SomebodyElsesFileIsNeverReplacedWhateverItsKind) {
  write("game/a.sbl", monster);
  write("game/b.mlf", film);
  write("game/c.movie", "fps 1");
  write("game/d.sif", "[GENERAL]\n");
  write("other/e.movie", "fps 1");
  succeed("gfc build other -o out");
  for (const std::string name :
       {"a.h", "a.o", "a.c", "b.mlf", "b.ply", "b.aux", "b.map.json", "c.keys", "c.gltf", "d.scene"}) {
    const Path own = write("out/" + name, "# Made by hand.\n");
    expect_stop(name == "a.c" ? "gfc build game -o out --emit c" : "gfc build game -o out", "out/" + name);
    remove(own);
  }
}

TEST_F(OutputFolder, EveryFormOfCodeLiesBesideTheOthersAndGoesWithItsSource) {
  write("game/a.sbl", monster);
  write("game/b.sba", "Idle: 1\n");
  const std::string each_form =
      "for form in '--emit bytecode' '--bindings csharp' '--emit object' '--bindings typescript' '--emit c' "
      "'--emit bytecode --strip'; do gfc build game -o out $form || exit; done";
  const auto all = ElementsAre("a.c", "a.cs", "a.h", "a.o", "a.sbc", "a.ts", "b.c", "b.h", "b.o", "b.sbc");
  succeed(each_form);
  EXPECT_THAT(outputs(), all);
  succeed("rm out/.gfc-output; sed -i s/1/2/ game/*; gfc build game -o out; " + each_form);
  EXPECT_THAT(outputs(), all) << "without a list, each is known by its contents";
  succeed("rm game/a.sbl && gfc build game -o out --emit bytecode");
  EXPECT_THAT(outputs(), ElementsAre("b.c", "b.h", "b.o", "b.sbc"));
}

TEST_F(OutputFolder, AGamesOwnFileOfTheSameNameOutlivesEveryFormOfCode) {
  write("game/kept.movie", "fps 1");
  for (const auto& [name, form] : {std::pair("out/a.cs", "--bindings csharp"),
                                   {"out/a.ts", "--bindings typescript"},
                                   {"out/a.sbc", "--emit bytecode"}}) {
    const std::string build = formatted("gfc build game -o out {}", form);
    for (const bool was_gfcs : {false, true}) {
      write("game/a.sbl", monster);
      if (was_gfcs) succeed(build);
      const std::string own = (was_gfcs ? read(name) : "") + "/* Mine. */\n";
      write(name, own);
      expect_stop(build, name);
      succeed("gfc build game -o out --emit c && rm game/a.sbl && " + build);
      EXPECT_EQ(read(name), own);
      succeed("rm -r out");
    }
  }
}

TEST_F(OutputFolder, AnOutputThatWasEditedIsNotReplaced) {
  write("guard.sbl", monster);
  succeed("gfc build -o out && echo '#define MINE' >> out/guard.h");
  expect_stop("gfc build -o out", "out/guard.h");
  succeed("rm out/guard.h && gfc build -o out");
  succeed(": > out/guard.h && gfc build -o out && test -s out/guard.h");
}

TEST_F(OutputFolder, AFileThatIsNamedWithOIsReplacedOnlyIfItIsGfcs) {
  write("a.mlf", film);
  copy_in(source_root() / "examples/film", "film");
  for (const std::string command :
       {"preview a.mlf -o page.html", "preview a.mlf --format json -o page.json", "mktree a.mlf -o b.ply",
        "mkaux a.mlf -o b.aux", "mkmaster film/night.net film/night.xrf film/night.axi -o b.mlf"}) {
    const std::string output = command.substr(command.rfind(' ') + 1);
    write(output, "# Made by hand.\n" + std::string(film));
    expect_stop("gfc " + command, output);
    succeed(formatted(": > {1} && gfc {0} && gfc {0}", command, output));
  }
}

TEST_F(OutputFolder, MayHoldTheGamesOwnCodeAndSources) {
  write("guard.sbl", monster);
  write("src/guard.c", "int mine;\n");
  succeed("gfc build . -o src");
  expect_stop("gfc build . -o src --emit c", "src/guard.c");
  write("src/nap.sba", "Nonsense");
  EXPECT_THAT(gfc({"check"}).out, HasSubstr("src/nap.sba:1"));
}

TEST_F(OutputFolder, LosesWhatADeletedOrRenamedSourceGave) {
  write("game/rooms/hal.sif", "[GENERAL]\n");
  write("game/hal.sif", "[GENERAL]\n");
  write("game/hal110a.sif", "[MODELS]\nmodel=lamp\n");
  write("game/pan.movie", "fps 1");
  write("out/notes.txt", "");
  succeed("gfc build game -o out");
  const Finished run = shell("rm -r game/rooms game/hal110a.sif; mv game/{pan,tilt}.movie; gfc build game -o out");
  EXPECT_THAT(run.out, HasSubstr("removed out/hal110a.scene, which no source gives any more\n"));
  EXPECT_THAT(outputs(), ElementsAre("hal.scene", "notes.txt", "tilt.gltf", "tilt.keys"));
  EXPECT_FALSE(exists(path() / "out/rooms"));

  write("game/tilt.movie", "fps 1 length 1000000");
  succeed("gfc build game/tilt.movie -o out");
  EXPECT_THAT(outputs(), ElementsAre("hal.scene", "notes.txt", "tilt.keys"));
  succeed("mv game renamed && rm renamed/hal.sif && gfc build renamed -o out");
  EXPECT_THAT(outputs(), ElementsAre("notes.txt", "tilt.keys"));
}

TEST_F(OutputFolder, KeepsWhatOtherBuildsWroteAndWhatWasEdited) {
  for (const char* name : {"ai/a.sbl", "ai/b.sbl"}) write(name, monster);
  for (const char* name : {"art/c.movie", "art/d.movie", "elsewhere/e.movie"}) write(name, "fps 1");
  succeed(
      "gfc build ai/a.sbl -o out && gfc build ai/b.sbl -o out && gfc build ai/a.sbl -o out --emit c && "
      "gfc build elsewhere -o out && rm -r elsewhere && gfc build art -o out && rm art/d.movie && echo >> out/d.gltf");
  EXPECT_THAT(gfc({"build", "art", "-o", "out"}).err, HasSubstr("`out/d.gltf`"));
  const std::vector<std::string> all{"a.c",    "a.h",    "a.o",    "b.h",    "b.o",
                                     "c.gltf", "c.keys", "d.gltf", "e.gltf", "e.keys"};
  EXPECT_EQ(outputs(), all);
  succeed("mkdir deep && mv out deep && gfc build ./ai/a.sbl -o deep/out && mv deep/out .");
  EXPECT_EQ(outputs(), all) << "the sources are still there, although the list no longer leads to them";
}

TEST_F(OutputFolder, MayLieInAnother) {
  write("game/in/a.sbl", monster);
  for (const char* command : {"game -o out", "game/in -o out/in", "game -o out"})
    succeed(formatted("echo \"const n$RANDOM$$ = 1; enum E$$ {{ e }}\" >> game/in/a.sbl; gfc build {}", command));
}

TEST_F(OutputFolder, BuildsAtTheSameTimeAreAllListed) {
  succeed("for n in {1..16}; do echo 'fps 1' > $n.movie; gfc build $n.movie -o out & done; wait");
  EXPECT_EQ(lines_of(read("out/.gfc-output")).size(), 1U + 2 * 16);
}

TEST_F(OutputFolder, AListOfVersion1IsReadWhole) {
  copy_fixture("version1.gfc-output", "out/.gfc-output");
  write("out/gone \"1\".keys", "gone");
  write("out/in/pan.gltf", "old gltf");
  write("out/in/pan.keys", "old keys");
  write("game/in/pan.movie", "fps 1");
  succeed("gfc build game -o out && gfc run out/in/pan.keys");
  EXPECT_THAT(outputs(), ElementsAre("in/pan.gltf", "in/pan.keys"));
}

TEST_F(OutputFolder, ADamagedOrNewerListStopsTheBuild) {
  write("game/a.movie", "fps 1");
  for (const char* list :
       {"gfc-output 2\n", "gfc-output 1\n<<<<<<< HEAD\n", "gfc-output 1\n1 \"../game/a.movie\" \"b\""}) {
    write("out/.gfc-output", list);
    expect_stop("gfc build game -o out", "out/.gfc-output");
  }
}

/// Release 0.1.0 kept no list. It marked a folder that was new or held no sources, and left any other unmarked.
TEST_F(OutputFolder, OneFromBeforeTheListsStillBuilds) {
  write("game/film.mlf", film);
  write("game/rat.sbl", monster);
  write("game/pan.movie", "fps 1");
  write("game/hal.sif", "[GENERAL]\n");
  succeed("gfc build game -o new");
  for (const bool is_marked : {true, false}) {
    remove_all(path() / "out");
    if (is_marked) write("out/.gfc-output", "gfc looks for no sources in a folder that holds this file.\n");
    for (const std::string name : {"film.ply", "film.aux", "film.map.json", "rat.o"}) copy_fixture(name, "out/" + name);
    write("out/film.mlf", gfc({"dump", "out/film.ply", "--as", "mlf"}).out);
    copy_fixture("rat.h.txt", "out/rat.h");
    copy_fixture("version2.keys", "out/pan.keys");
    copy_fixture("version2.scene", "out/hal.scene");
    write("out/pan.gltf", R"({"asset":{"version":"2.0","generator":"gfc"},"scene":0})");
    write("out/rat.c", "int mine;\n");
    EXPECT_EQ(gfc({"check", "--list-files"}).out.find("out/film.mlf") == std::string::npos, is_marked);
    expect_stop("gfc build game -o out --emit c", "out/rat.c");
    succeed("rm out/rat.c; for source in game/*; do gfc build $source -o out || exit; done");
    EXPECT_EQ(contents_of("out"), contents_of("new"));
  }
}

TEST_F(OutputFolder, AfterAnyEditsItHoldsWhatAFreshBuildWould) {
  std::mt19937 random(1);
  write("game/kept.movie", "fps 1");
  const auto any_name = [&] { return formatted("game/{}{}", random() % 2 == 0 ? "" : "in/", random() % 3); };
  for (int round = 0; round < 25; ++round) {
    const std::string name = any_name();
    switch (random() % 4) {
      case 0: write(name + ".movie", formatted("fps 1 length {}", round % 3 == 0 ? 1'000'000 : round)); break;
      case 1: write(name + ".mlf", formatted("FILM a{}\nTYPE SHOT\nLINK END\n", round)); break;
      case 2: shell(formatted("rm -f {}.*", name)); break;
      default: shell(formatted("mv {}.mlf {}.mlf", name, any_name()));
    }
    succeed("gfc build game -o out && rm -rf new && gfc build game -o new && diff -r out new");
  }
}

TEST_F(OutputFolder, AFilmWithoutItsNetlistIsAWarningAndFailsToBuild) {
  write("story.axi", "");
  for (const bool has_master_list : {false, true}) {
    if (has_master_list) write("story.mlf", film);
    const Finished checked = gfc({"check", "--deny-warnings"});
    EXPECT_EQ(checked.status, 1);
    EXPECT_THAT(checked.out, HasSubstr("film/missing-netlist"));
    const Finished built = gfc({"build", "-o", "out"});
    EXPECT_EQ(built.status, 1);
    EXPECT_THAT(built.err, HasSubstr("cannot build `story.axi`"));
    EXPECT_EQ(exists(path() / "out/story.ply"), has_master_list);
  }
}

TEST_F(OutputFolder, AMasterListBesideADrawingIsPassedOverOnlyIfItIsGenerated) {
  for (const std::string name : {"night.axi", "night.net", "night.xrf"})
    write(name, read_file(source_root() / "examples/film" / name));
  succeed("gfc mkmaster night.{net,xrf,axi} -o night.mlf && gfc build -o out && gfc build night.mlf -o .alone");
  EXPECT_EQ(read(".alone/night.ply"), read("out/night.ply"));
  write("night.mlf", film);
  expect_stop("gfc build -o out", "out/night.mlf");
  expect_stop("gfc build night.axi -o .", "night.mlf");
}

TEST_F(OutputFolder, AMasterListThatWasBuiltBesideItsDrawingOutlivesItAsASource) {
  copy_in(source_root() / "examples/film", "film");
  succeed("gfc build film -o film && rm film/night.{axi,net,xrf}");
  EXPECT_THAT(gfc({"check", "--list-files"}).out, HasSubstr("film/night.mlf"));
  succeed("gfc build film -o film && gfc run film/night.ply --choices '' && test -f film/night.mlf");
}

}  // namespace
}  // namespace gfc::test
