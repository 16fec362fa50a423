// gfc build --program, linked into games in C that use the runtime's world.

#include <array>

#include "testing.h"

namespace gfc::test {
namespace {

class SblProgram : public ::testing::Test, public Scratch {
 protected:
  SblProgram() {
    write("common.sbl", R"(enum Mood { calm, angry }
      extern var health: int
      extern fn report(n: int, mood: Mood)
      extern fn unused()
      extern event told(words: text, loud: bool))");
    write("ant.sbl", R"(use common
      monster Ant { var bee: entity; start state s { send bee.told("only the ant has this", true); wait 9 } })");
    write("bee.sbl", R"(use common
      monster Bee {
        var last = ""; var flags = [true, false, true]
        on told(words: text, loud: bool) { last = words; flags[1] = loud }
        start state s { let was = [flags[1], true]; together { wait 2 } and { nap(1.5, true) }; print(last, flags, was) }
        action nap(depth: float, is_deep: bool) { wait 3; if is_deep { report(int(depth * 2), Mood.angry) } }
      })");
    write("my game.sbl", "use ant\nuse bee\ntest \"is left out\" { expect spawn Ant().bee == none }");
    write("game.c", R"(
      #include <stdio.h>
      #include "out/my game.h"
      #include <gfc/monsters.h>
      void sbl_report(void *host, sbl_monster *self, int32_t n, int32_t mood) {
        printf("%s %d %d %d\n", (const char *)host, (int)self->id, (int)n, mood == Mood_angry);
      }
      /* Writes a save after a tick, and loads the one that it is given. */
      int main(int argc, char **argv) {
        static char host[] = "host", save[9000];
        sbl_world *world = sbl_world_create(&my_game_program, 7, host);
        const sbl_setting bee = sbl_setting_entity("bee", sbl_world_spawn(world, "Bee", NULL, 0));
        const sbl_setting told[] = {sbl_setting_text("words", ""), sbl_setting_bool("loud", true)};
        FILE *file = fopen(argv[1], "wb");
        sbl_world_tick(world);
        sbl_world_spawn(world, "Ant", &bee, 1);
        sbl_world_post(world, bee.value.entity, "told", told, 2);
        fwrite(save, 1, sbl_world_save(world, save, sizeof save), file);
        fclose(file);
        file = fopen(argv[argc - 1], "rb");
        if (sbl_world_load(world, save, fread(save, 1, sizeof save, file), NULL, 0) != SBL_LOAD_EXACT) return 1;
        fclose(file);
        for (int tick = 0; tick < 3; ++tick) sbl_world_tick(world);
        sbl_world_destroy(world);
        return 0;
      })");
  }

  void expect_a_game(const std::string& commands) const {
    const Finished game = shell(commands);
    EXPECT_EQ(game.out, "host 0 3 1\n") << commands;
    EXPECT_EQ(game.err, "Bee 0: only the ant has this [true, true, true] [false, true]\n");
  }

  static std::string building(std::string_view options) {
    return formatted("rm -rf out && gfc build 'my game.sbl' --program -o out {} >/dev/null && ", options);
  }
  static constexpr std::string_view compiling =
      "cc -std=c99 -O0 -Wall -Wextra -pedantic -Werror game.c out/*.[oc] -lgfc_runtime -lstdc++ -lm && ";
};

TEST_F(SblProgram, AnObjectAndCHoldEveryModuleAndWriteTheSameSave) {
  expect_a_game(formatted("{}{}./a.out first", building(""), compiling));
  EXPECT_THAT(files_under(path() / "out"), ElementsAre(".gfc-output", "my game.h", "my game.o"));
  expect_a_game(formatted("{}{}./a.out second first", building("--emit c"), compiling));
  EXPECT_EQ(read("first"), read("second"));
  EXPECT_EQ(shell("c++ -fsyntax-only -Wall -Wextra -pedantic -Werror -x c++ out/*.h").err, "");
}

TEST_F(SblProgram, ItsPrintAndSendAreTheRuntimesWhateverThePrefix) {
  write("gfc.toml", "sbl.prefix = \"my_\"");
  write("game.c", replaced(read("game.c"), "sbl_report", "my_report"));
  expect_a_game(formatted("{}{}./a.out save", building(""), compiling));
}

TEST_F(SblProgram, ABigEndianGameWritesAndReadsTheSameSave) {
  if (lacks_tool("m68k-linux-gnu-g++ --version && qemu-m68k --version"))
    GTEST_SKIP() << "there is no g++ for the 68020";
  expect_a_game(formatted("{}{}./a.out little", building("--emit c"), compiling));
  copy_in(source_root() / "runtime", "runtime");
  expect_a_game(R"(for each in runtime/src/{atoms,saves,world}/*.cpp; do echo "#include \"$each\""; done > all.cpp &&
    m68k-linux-gnu-gcc -Iruntime/include -c game.c out/*.c &&
    m68k-linux-gnu-g++ -std=c++20 -w -Iruntime/include -static all.cpp *.o && qemu-m68k a.out big little)");
  EXPECT_EQ(read("big"), read("little"));
}

TEST_F(SblProgram, TheHeadersTableHasTheJitRefuseOtherTypesOnItsFirstLoad) {
  write("live.c", R"(
    #include <stdio.h>
    #include <gfc/jit.h>
    #include "out/my game.h"
    void sbl_report(void *host, sbl_monster *self, int32_t n, int32_t mood) {}
    void sbl_unused(void *host, sbl_monster *self) {}
    int main(void) {
      gfc_jit *jit = gfc_jit_create_from(&my_game_externs, GFC_INTERPRETER);
      const bool has_loaded = gfc_jit_load(jit, "my game.sbl", NULL) && gfc_jit_program(jit)->type_count == 2;
      fputs(has_loaded ? "loaded" : gfc_jit_messages(jit), stdout);
      gfc_jit_destroy(jit);
    })");
  ASSERT_EQ(shell(building("") + "cc live.c -lgfc -lgfc_runtime -lstdc++ && ./a.out").out, "loaded");
  const std::string common = read("common.sbl");
  for (const auto& [from, to, complaint] : std::vector<std::array<std::string, 3>>{
           {"n: int", "n: float",
            "has `sbl_report` as `fn(int, Mood) -> nothing`; to change that, build the game again"},
           {"calm, angry", "angry, calm", "knows `calm` of `Mood` as number 0"},
           {"health: int", "health: float", "the extern var `health` as `int at byte 32`"}}) {
    write("common.sbl", replaced(common, from, to));
    EXPECT_THAT(shell("./a.out").out, HasSubstr(complaint));
  }
}

TEST_F(SblProgram, ANameThatTheRuntimeNeedsIsRefusedWithItsPlace) {
  write("clash.sbl", "\nextern fn save()\nmonster M { start state s { save() } }");
  EXPECT_EQ(gfc({"build", "clash.sbl", "-o", "out"}).status, 0);
  EXPECT_THAT(gfc({"build", "clash.sbl", "-o", "out", "--program"}).err,
              HasSubstr("clash.sbl:2: a program needs the C name `sbl_save` for itself"));
}

TEST_F(SblProgram, AMonsterOfTheArenaTrapsInAWorldThatHasNone) {
  write("ant.sbl", "use arena\nmonster Ant { var bee: entity; start state s { move to here } }");
  const Finished game = shell(formatted("{}{}./a.out save", building(""), compiling));
  EXPECT_THAT(game.err, HasSubstr("gfc: Ant 1 uses the arena, which an sbl_world does not have\n"));
  EXPECT_EQ(game.status, 0);
}

}  // namespace
}  // namespace gfc::test
