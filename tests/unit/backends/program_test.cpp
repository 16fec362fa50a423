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
      #include <stdlib.h>
      #include "out/my game.h"
      #include <gfc/monsters.h>
      void sbl_report(void *host, sbl_monster *self, int32_t n, int32_t mood) {
        printf("%s %d %d %d\n", (const char *)host, (int)self->id, (int)n, mood == Mood_angry);
      }
      #ifdef BYTECODE
      void sbl_unused(void *host, sbl_monster *self) { (void)host, (void)self; }
      static sbl_program *loaded;
      static void unload(void) { sbl_program_free(loaded); }
      static const sbl_program *load(void) {
        static char bytes[90000];
        FILE *file = fopen("out/my game.sbc", "rb");
        loaded = sbl_program_load(bytes, fread(bytes, 1, sizeof bytes, file), &my_game_externs, NULL, 0);
        fclose(file);
        atexit(unload);
        return loaded;
      }
      #define my_game_program *load()
      #endif
      /* Writes a save after a tick, and loads the one that it is given. */
      int main(int argc, char **argv) {
        static char host[] = "host", save[9000];
        sbl_world *world = sbl_world_create(&my_game_program, 7, host);
        const sbl_setting bee = sbl_setting_entity("bee", sbl_world_spawn(world, "Bee", NULL, 0));
        const sbl_setting told[] = {sbl_setting_text("words", ""), sbl_setting_bool("loud", true)};
        FILE *file = fopen(argv[1], "wb");
        #ifdef RECORDING
        sbl_world_record(world, RECORDING, 0);
        #endif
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

TEST_F(SblProgram, BytecodeWritesTheSameSaveInAGameOfUnder300Kilobytes) {
  expect_a_game(formatted("{}{}./a.out first", building(""), compiling));
  expect_a_game(formatted("{}{}./a.out second first", building("--emit bytecode"),
                          replaced(std::string(compiling), "out/*.[oc]", "-DBYTECODE -s")));
  EXPECT_THAT(files_under(path() / "out"), ElementsAre(".gfc-output", "my game.h", "my game.sbc"));
  EXPECT_EQ(read("first"), read("second"));
  if (is_runtime_built_for_release()) {
    EXPECT_LT(read("a.out").size(), 300'000U);
  }
}

TEST_F(SblProgram, TheHeaderCallsEveryShapeOfExternForBytecode) {
  write("shapes.sbl", R"(enum Mood { calm, angry }
    struct Hit { who: entity, hard: bool }
    extern fn all(a: bool, b: float, c: text, d: Mood, e: entity, f: vec, g: [[int; 2]; 2], h: [Hit; ..2]) -> float
    extern fn holds() -> bool
    extern fn spot() -> vec3
    extern let word: text
    extern action count(to last: int) -> int
    extern action play() cancellable
    monster M { start state s {
      print(all(true, 1.5, "c", Mood.angry, self, vec(2, 3), [[4, 5], [6, 7]], [Hit(who = self, hard = true)]))
      let counted = count to 2
      print(holds(), spot(), word, counted)
      race { play() } or { wait 1 }
      stop
    } })");
  write("game.c", R"(
    #include <stdio.h>
    #include <gfc/monsters.h>
    #include "out/shapes.h"
    float sbl_all(void *host, sbl_monster *self, bool a, float b, const char *c, int32_t d, sbl_entity e, const sbl_vec *f,
                  const int32_t *g, const sbl_list_Hit_2 *h) {
      printf("%d %g %s %d %u %g %d %d %d; ", a, b, c, d, e, f->y, g[3], h->count, h->items[0].hard);
      return 0.25f;
    }
    bool sbl_holds(void *host, sbl_monster *self) { return true; }
    void sbl_spot(void *host, sbl_monster *self, sbl_vec3 *result) { result->z = 9; }
    sbl_text sbl_word(void *host, sbl_monster *self) { return 1; }
    sbl_status sbl_count_to(void *host, sbl_monster *self, sbl_call *call, int32_t last, int32_t *result) {
      *result = 40 + (int32_t)call->elapsed;
      return (int32_t)call->elapsed == last ? SBL_DONE : SBL_RUNNING;
    }
    sbl_status sbl_play(void *host, sbl_monster *self, sbl_call *call) { call->user = 77; return SBL_RUNNING; }
    void sbl_play_cancel(void *host, sbl_monster *self, sbl_call *call) { printf("%u", call->user); }
    int main(void) {
      static char bytes[90000];
      const size_t size = fread(bytes, 1, sizeof bytes, stdin);
      sbl_program *program = sbl_program_load(bytes, size, &shapes_externs, NULL, 0);
      sbl_world *world = sbl_world_create(program, 0, NULL);
      sbl_program_free(program);
      sbl_world_spawn(world, "M", NULL, 0);
      for (int tick = 0; tick < 5; ++tick) sbl_world_tick(world);
      sbl_world_destroy(world);
      return 0;
    })");
  for (const char* compiler : {"cc -std=c99", "c++ -x c++"}) {
    const Finished game =
        shell(formatted("gfc build shapes.sbl --emit bytecode -o out >/dev/null && {} -Wall -pedantic "
                        "-Werror game.c -lgfc_runtime -lstdc++ -lm && ./a.out < out/shapes.sbc",
                        compiler));
    EXPECT_EQ(game.out, "1 1.5 c 1 1 3 7 1 1; 77");
    EXPECT_EQ(game.err, "M 0: 0.25\nM 0: true [0.0, 0.0, 9.0] c 42\n");
  }
}

TEST_F(SblProgram, ItsPrintAndSendAreTheRuntimesWhateverThePrefix) {
  write("gfc.toml", "sbl.prefix = \"my_\"");
  write("game.c", replaced(read("game.c"), "sbl_report", "my_report"));
  expect_a_game(formatted("{}{}./a.out save", building(""), compiling));
}

TEST_F(SblProgram, ABigEndianGameWritesTheSameSaveAndRecording) {
  if (lacks_tool("m68k-linux-gnu-g++ --version && qemu-m68k --version"))
    GTEST_SKIP() << "there is no g++ for the 68020";
  expect_a_game(formatted("{}{}./a.out little", building("--emit c --record"),
                          replaced(std::string(compiling), "game.c", R"(-DRECORDING='"little.nird"' game.c)")));
  EXPECT_THAT(gfc({"run", "little.nird"}).out, HasSubstr("Bee 0: only the ant has this"));
  copy_in(source_root() / "runtime", "runtime");
  write("runtime/all.sh",
        R"(for each in runtime/src/{agenda,atoms,bytecode,recording,saves,vm,world}/*.cpp; do
    echo "#include \"$each\""; done | m68k-linux-gnu-g++ -std=c++20 -w -Iruntime/include -c -x c++ - -o runtime.o)");
  ASSERT_EQ(shell("bash runtime/all.sh && gfc build 'my game.sbl' --emit bytecode --record -o out").status, 0);
  for (const char* code : {"out/*.c", "-DBYTECODE"}) {
    expect_a_game(formatted(
        "m68k-linux-gnu-gcc -Iruntime/include -static -DRECORDING='\"big.nird\"' game.c {} runtime.o -lstdc++ -lm && "
        "qemu-m68k a.out big little",
        code));
    EXPECT_EQ(read("big"), read("little")) << code;
    EXPECT_EQ(read("big.nird"), read("little.nird")) << code;
  }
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
