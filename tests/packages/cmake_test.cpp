// Other people's projects, built with the system's CMake and compilers against the CMake package.

#include <map>
#include <thread>

#include "installation.h"

namespace gfc::test {
namespace {

class PackagesCMake : public Installation {
 protected:
  std::string tools() const override { return "cc c++ cmake ninja make"; }

  /// A project in C, whose source and binary folders have spaces.
  void write_project(const std::string& commands) const {
    write("my game/CMakeLists.txt",
          "cmake_minimum_required(VERSION 3.16)\nproject(game C)\nfind_package(gfc REQUIRED)\n" + commands);
  }

  static std::string configuring(const std::string& options = "-G Ninja") {
    return R"(cmake -S 'my game' -B 'my build' -DCMAKE_PREFIX_PATH="$GFC" )" + options + '\n';
  }

  static constexpr const char* building = "cmake --build 'my build' --parallel 4\n";
};

TEST_F(PackagesCMake, TheManualsProjectBuildsAndRuns) {
  copy_in(source_root() / "examples", ".");
  std::string printed;
  for (const Fenced& block : fenced_blocks(read_file(source_root() / "docs/cmake.md"))) {
    if (!block.file.empty()) write(block.file, block.text);
    if (block.language == "sh") printed += output_of(block.text);
  }
  EXPECT_THAT(printed, ::testing::EndsWith("pace, Backgrounds/moon.wav\n"));
  EXPECT_THAT(printed, Not(::testing::ContainsRegex("[Ww]arning")));
  EXPECT_THAT(files_under(path() / "build/assets"),
              ::testing::IsSupersetOf({"film/lighthouse.ply", "scenes/hal111p.scene", "movies/arrival.keys"}));
  EXPECT_THAT(output_of("cmake --build build"), HasSubstr("no work to do"));
}

TEST_F(PackagesCMake, AGameInCLinksEmittedCOrTheJit) {
  copy_in(source_root() / "examples/moths", "my game");
  write_project(R"(
    find_package(gfc REQUIRED)
    gfc_add_assets(moth SOURCES moth.sbl EMIT c OUTPUT_DIRECTORY "made by gfc")
    add_executable(built game.c)
    target_link_libraries(built PRIVATE moth gfc::runtime)
    add_executable(live game.c)
    target_compile_definitions(live PRIVATE HOT_RELOAD)
    target_link_libraries(live PRIVATE moth gfc::jit)
    enable_testing()
    add_test(NAME sources COMMAND gfc::gfc check ${PROJECT_SOURCE_DIR}))");
  output_of(configuring("-G Ninja -DCMAKE_CXX_COMPILER=/nowhere") + building);
  EXPECT_TRUE(exists(path() / "my build/made by gfc/moth.c"));
  const std::string typing = R"(printf 'lamp 30\ntick 10\n' | )",
                    picture = "..........m...................*......... flutter\n";
  EXPECT_EQ(output_of(typing + "'my build/built'"), picture);
  EXPECT_EQ(output_of(typing + "'my build/live' 'my game/moth.sbl'"), picture);
  EXPECT_THAT(output_of("ctest --test-dir 'my build'"), HasSubstr("0 tests failed out of 1"));
}

TEST_F(PackagesCMake, AProgramIsOneObjectThatBringsTheWorldAndFollowsItsModules) {
  copy_in(source_root() / "examples/tower", "my game");
  write_project(R"(
    gfc_add_assets(monsters SOURCES tower.sbl PROGRAM)
    add_executable(tower game.c)
    target_link_libraries(tower PRIVATE monsters))");
  const std::string playing = R"(printf 'crab\nrun 1\n' | 'my build/tower')";
  // In 25 ticks a crab climbs 25 times its speed.
  EXPECT_THAT(output_of(configuring() + building + playing), HasSubstr("\n______C_"));
  EXPECT_THAT(output_of(formatted("sleep 0.03; sed -i 's/speed = 0.25/speed = 0.125/' 'my game/pests.sbl'\n{}{}",
                                  building, playing)),
              HasSubstr("\n___C_"));
  EXPECT_THAT(files_under(path() / "my build/monsters"), ElementsAre(".gfc-output", "tower.h", "tower.o"));
}

TEST_F(PackagesCMake, BytecodeIsBuiltAgainWithoutLinkingTheGame) {
  copy_in(source_root() / "examples/tower", "my game");
  copy_in(source_root() / "examples/words", "my game/words");
  write("my game/nap.sba", "Idle: 1\n");
  write_project(R"(
    gfc_add_assets(monsters SOURCES tower.sbl words nap.sba ${form})
    add_executable(tower game.c)
    target_compile_definitions(tower PRIVATE BYTECODE)
    target_link_libraries(tower PRIVATE monsters)
    get_target_property(outputs monsters GFC_OUTPUTS)
    install(FILES ${outputs} DESTINATION .))");
  // What a build of objects leaves must go.
  output_of(configuring("-G Ninja -Dform=PROGRAM") + "cmake --build 'my build' --target monsters");
  const std::string playing = R"(printf 'crab\nrun 1\n' | 'my build/tower' 'my build/monsters/tower.sbc')";
  EXPECT_THAT(output_of(configuring("'-Dform=EMIT;bytecode'") + building + playing), HasSubstr("\n______C_"));
  EXPECT_THAT(files_under(path() / "my build/monsters"),
              ElementsAre(".gfc-output", "nap.sbc", "tower.h", "tower.sbc", "words.sbc"));
  output_of("cmake --install 'my build' --prefix installed");
  EXPECT_THAT(files_under(path() / "installed"), ElementsAre("nap.sbc", "tower.h", "tower.sbc", "words.sbc"));
  EXPECT_THAT(output_of(building), HasSubstr("no work to do"));

  EXPECT_THAT(output_of(formatted("sleep 0.03; sed -i 's/speed = 0.25/speed = 0.125/' 'my game/pests.sbl'\n{}{}",
                                  building, playing)),
              ::testing::AllOf(HasSubstr("\n___C_"), Not(HasSubstr("Linking"))));
  output_of(configuring("'-Dform=EMIT;bytecode;STRIP'") + building +
            R"("$GFC/bin/gfc" build 'my game/tower.sbl' --emit bytecode --strip -o direct
    cmp direct/tower.sbc 'my build/monsters/tower.sbc')");
}

TEST_F(PackagesCMake, DebugInfoCanBeAskedFor) {
  write("my game/rat.sbl", "monster Rat { start state sit { wait 1 } }\n");
  write_project("gfc_add_assets(plain SOURCES rat.sbl)\ngfc_add_assets(lines SOURCES rat.sbl DEBUG_INFO)");
  output_of(configuring("-G Ninja") + building);
  EXPECT_THAT(read("my build/lines/rat.o"), HasSubstr(".debug_line"));
  EXPECT_THAT(read("my build/plain/rat.o"), Not(HasSubstr(".debug_line")));
}

TEST_F(PackagesCMake, ItIsFoundForA32BitSystemWithoutSharedLibraries) {
  write("my game/rat.sbl", "monster Rat { start state sit { wait 1 } }\n");
  write_project("gfc_add_assets(rat SOURCES rat.sbl TARGET wasm32)");
  output_of(configuring("-G Ninja -Werror=dev -DCMAKE_SYSTEM_NAME=Generic -DCMAKE_C_FLAGS=-m32 "
                        "-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY") +
            building);
  EXPECT_THAT(read("my build/librat.a"), HasSubstr(std::string("\0asm", 4)));
}

TEST_F(PackagesCMake, AGlobBuildsJustTheOutputsThatTheTargetLists) {
  copy_in(source_root() / "examples", "my game/data");
  output_of("cd 'my game/data/film' && mv night.net NIGHT.NET");
  write_project(R"(
    file(GLOB_RECURSE sources *.axi *.net *.xrf *.mlf *.sif *.movie *.sba *.meta *.sbl)
    gfc_add_assets(assets SOURCES ${sources} BASE_DIRECTORY data TARGET wasm32)
    get_target_property(outputs assets GFC_OUTPUTS)
    get_target_property(folder assets GFC_OUTPUT_DIRECTORY)
    list(JOIN outputs "\n" lines)
    string(REPLACE "${folder}/" "" lines "${lines}")
    file(WRITE ${PROJECT_BINARY_DIR}/outputs.txt "${lines}\n"))");
  output_of(configuring() + building + R"("$GFC/bin/gfc" build 'my game/data' --target wasm32 -o direct
    find direct 'my build/assets' -name .gfc-output -delete
    diff -r direct 'my build/assets')");
  EXPECT_THAT(lines_of(read("my build/outputs.txt")),
              ::testing::UnorderedElementsAreArray(files_under(path() / "direct")));
}

TEST_F(PackagesCMake, AFolderStandsForTheSourcesThatGfcFindsInIt) {
  write("my game/data/a é.movie", "fps 1");
  write("my game/data/old/b.movie", "fps 1");
  write("my game/data/synfig.sif", "<?xml version=\"1.0\"?>");
  write("my game/gfc.toml", "exclude = [\"old\"]");
  write_project("gfc_add_assets(assets SOURCES data BASE_DIRECTORY data)");
  const auto keys_after = [&](const std::string& commands) {
    output_of(commands + building);
    return output_of("cd 'my build/assets' && find . -name '*.keys' -o -name '*.scene' | sort");
  };
  EXPECT_EQ(keys_after(configuring()), "./a é.keys\n");
  EXPECT_EQ(keys_after("sleep 0.03; echo 'fps 1' > 'my game/data/c.movie'\n"), "./a é.keys\n./c.keys\n");
  EXPECT_EQ(keys_after("sleep 0.03; : > 'my game/gfc.toml'\n"), "./a é.keys\n./c.keys\n./old/b.keys\n");
  EXPECT_EQ(keys_after("sleep 0.03; rm 'my game/data/c.movie' 'my game/data/old/b.movie'\n"), "./a é.keys\n");
}

TEST_F(PackagesCMake, MistakesAreNamed) {
  for (const char* name : {"a/rat.sbl", "b/rat.sbl", "notes.txt", "art/rat.png", "takes/take #2.movie"})
    write(Path("my game") / name, "");
  for (const auto& [command, complaint] : std::map<std::string, std::string>{
           {"find_package(gfc 99 REQUIRED)", "compatible with requested version"},
           {"gfc_add_assets(x a/rat.sbl)", "sources follow SOURCES"},
           {"gfc_add_assets(x SOURCES)", "x has no SOURCES"},
           {"gfc_add_assets(x SOURCES a/rat.sbl TARGET)", "TARGET needs a value"},
           {"gfc_add_assets(x SOURCES a/rat.sbl STRIP)", "STRIP is for EMIT bytecode"},
           {"gfc_add_assets(x SOURCES a/rat.sbl EMIT bytecode DEBUG_INFO)", "DEBUG_INFO is for objects and C"},
           {"gfc_add_assets(x SOURCES art)", "there are no sources"},
           {"gfc_add_assets(x SOURCES takes)", "takes/take #2.movie; rename it"},
           {"gfc_add_assets(x SOURCES ..)", "holds the build folder"},
           {"gfc_add_assets(x SOURCES notes.txt)", "builds nothing from"},
           {"gfc_add_assets(x SOURCES a/rat.sbl b/rat.sbl BASE_DIRECTORY a)", "would both be built to"},
           {"gfc_add_assets(x SOURCES a/rat.sbl OUTPUT_DIRECTORY ${PROJECT_SOURCE_DIR})", "into its own folder"}}) {
    write_project(command);
    // CMake wraps its messages.
    const Finished run = as_user("{ " + configuring() + "} 2>&1 | tr -s ' \\n' ' '");
    EXPECT_NE(run.status, 0) << command;
    EXPECT_THAT(run.out, HasSubstr(complaint));
  }
}

/// The parameter is CMake's generator.
class PackagesRebuilding : public PackagesCMake, public ::testing::WithParamInterface<std::string> {
 protected:
  void SetUp() override {
    PackagesCMake::SetUp();
    if (IsSkipped() || HasFailure()) return;
    write("my game/pack rules/pack.sbl", "const bite = 3\n");
    write("my game/gfc.toml", "[sbl]\npaths = [\"pack rules\"]\n");
    write("my game/ai/wolf.sbl", "use pack\nmonster Wolf { var harm = 0; start state hunt { harm += bite } }\n");
    write("my game/ai/hare.sbl", "monster Hare { start state sit { wait 1 } }\n");
    write("my game/films/the end.mlf",
          "FILM last\nTYPE SHOT\nLINK END\nTRACK\n  0 40 \"good bye.wav\" \"\" 0 0 0 0 0 0\n");
    write("my game/films/good bye.wav", read_file(source_root() / "examples/words/SFX/sad1.wav"));
    write("my game/other.wav", read_file(source_root() / "examples/words/SFX/boing.wav"));
    write("my game/words/Actions/sleep_actor1.sba", "Idle: 2\n");
    write("my game/words/Metadata/cat.meta", read_file(source_root() / "examples/words/Metadata/cat.meta"));
    write("my game/hares.c", "#include \"ai/hare.h\"\nint hare_size(void) { return sizeof(Hare); }\n");
    write("my game/game.c", R"(#include <stdio.h>
      #include "ai/wolf.h"
      int main(void) { Wolf wolf; Wolf_init(&wolf, 0, 0); Wolf_tick(&wolf, 0); printf("%d", wolf.harm); })");
    write_project(R"(
      gfc_add_assets(code SOURCES ai/wolf.sbl ai/hare.sbl words OUTPUT_DIRECTORY out)
      gfc_add_assets(films SOURCES "films/the end.mlf" OUTPUT_DIRECTORY out DENY_WARNINGS)
      add_executable(game game.c hares.c)
      target_link_libraries(game PRIVATE code))");
    output_of(configuring("-G '" + GetParam() + "'") + building);
  }

  /// Makes a change, builds, and gives the last word of each step that the build took, without its folder.
  std::vector<std::string> steps_after(const std::string& change) const {
    // The file system's clock is coarse.
    std::this_thread::sleep_for(std::chrono::milliseconds(30));
    std::vector<std::string> steps;
    for (const std::string& line : lines_of(output_of("(cd 'my game'\n" + change + "\n)\n" + building))) {
      if (line.find("] Building ") != std::string::npos || line.find("] Linking ") != std::string::npos)
        steps.push_back(line.substr(line.find_last_of("/ ") + 1));
    }
    return steps;
  }
};

using ::testing::UnorderedElementsAre;

TEST_P(PackagesRebuilding, AnEditRebuildsExactlyWhatDependsOnIt) {
  EXPECT_EQ(output_of("'my build/game'"), "3");
  EXPECT_THAT(steps_after(":"), IsEmpty());

  EXPECT_THAT(steps_after("sed -i s/3/7/ 'pack rules/pack.sbl'"), ElementsAre("wolf.sbl", "libcode.a", "game"));
  EXPECT_EQ(output_of("'my build/game'"), "7");
  EXPECT_THAT(steps_after("echo '// Sharp teeth.' >>'pack rules/pack.sbl'"), ElementsAre("wolf.sbl"));
  EXPECT_THAT(steps_after(":"), IsEmpty());
  EXPECT_THAT(steps_after("sed -i 's/start/var fear = 0; start/' ai/hare.sbl"),
              UnorderedElementsAre("hare.sbl", "libcode.a", "hares.c.o", "game"));

  const std::string old_voices = read("my build/out/films/the end.aux");
  EXPECT_THAT(steps_after("cat other.wav >'films/good bye.wav'"), ElementsAre("end.mlf"));
  EXPECT_NE(read("my build/out/films/the end.aux"), old_voices);

  EXPECT_THAT(steps_after("cp -p words/Actions/sleep_actor1.sba words/Actions/nap_actor1.sba"),
              ElementsAre("words", "libcode.a", "game"));
  EXPECT_THAT(steps_after("rm words/Actions/nap_actor1.sba"), ElementsAre("words", "libcode.a", "game"));
  EXPECT_THAT(steps_after("rm '../my build/out/films/the end.ply'"), ElementsAre("end.mlf"));
  EXPECT_THAT(steps_after(":"), IsEmpty());
}

TEST_P(PackagesRebuilding, ABuildFailsUntilTheSourceIsMended) {
  const auto expect_failures_with = [&](const std::string& diagnostic) {
    for (int attempt = 0; attempt < 2; ++attempt) {
      const Finished run = as_user(building);
      EXPECT_NE(run.status, 0);
      EXPECT_THAT(run.out + run.err, HasSubstr(diagnostic));
    }
  };
  output_of("mv 'my game/films/good bye.wav' .");
  expect_failures_with("my game/films/the end.mlf:5:8: warning: ");
  output_of("mv 'good bye.wav' 'my game/films'; rm 'my game/pack rules/pack.sbl'");
  expect_failures_with("my game/ai/wolf.sbl:1:5: error: ");

  steps_after("sed -i 's/use pack/const bite = 9/' ai/wolf.sbl");
  EXPECT_EQ(output_of("'my build/game'"), "9");
  EXPECT_THAT(steps_after(":"), IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(Packages, PackagesRebuilding, ::testing::Values("Ninja", "Unix Makefiles"), name_for);

}  // namespace
}  // namespace gfc::test
