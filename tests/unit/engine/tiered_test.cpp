// Code that starts on the virtual machine, and changes to machine code.

#include <array>

#include <gfc/detail/default_externs.h>
#include <gfc/jit.h>

#include "backends/llvm/jit.h"
#include "engine/tiered_code.h"
#include "support/games.h"
#include "testing.h"

namespace gfc::test {
namespace {

constexpr std::string_view hive = R"(
  event pinged(by: entity, word: text)
  monster Egg { param size = 1; var age = 0.5; start state grow { age *= 1.1; wait size } }
  monster Grub {
    param mother: entity
    start state feed { defer { print("done") }; send mother.pinged(self, "hungry"); wait 2 + id % 3 }
  }
  monster Queen {
    var heard = 0
    on pinged(by: entity, word: text) { heard += 1; print(word, heard) }
    start state lay {
      if chance(0.5) { spawn Egg(size = 2) } else { spawn Grub(mother = self) }
      race { wait 3 } or { wait for pinged }
    }
  })";

std::string boss_of(int states) {
  std::string source = "monster Boss { var n = 0\nstart state s0 { n += 1; wait 1 }\n";
  for (int i = 1; i <= states; ++i)
    source += formatted("state s{0} {{ when n == {0} {{ goto s0 }}; n += {0}; wait 2; goto s{1} }}\n", i, i - 1);
  return source + formatted("when n < 0 {{ goto s{} }} }}", states);
}

class SblTiers : public ::testing::Test, public Scratch {
 protected:
  void TearDown() override { gfc_jit_destroy(jit); }

  static gfc_jit* create() {
    const std::array<gfc_extern, 4> table{
        {GFC_EXTERN(sbl_print), GFC_EXTERN(sbl_send), GFC_EXTERN(sbl_spawn_monster), GFC_EXTERN(sbl_find_monster)}};
    gfc_jit* made = gfc_jit_create(table.data(), table.size(), GFC_JIT);
    gfc_jit_allow_recording(made);
    return made;
  }

  const sbl_program& load(std::string_view source) const {
    if (!gfc_jit_load(jit, write("m.sbl", source).c_str(), nullptr)) throw std::runtime_error(gfc_jit_messages(jit));
    return *gfc_jit_program(jit);
  }

  /// All that can be seen of a recorded game of 12 ticks: its log, its save and its recording.
  static std::array<std::string, 3> play(const sbl_program& program, const std::function<void(std::uint32_t)>& before) {
    Game game(program, 7);
    sbl_world_record(game.world(), nullptr, 0);
    for (int i = 0; i < 20; ++i) game.spawn("Queen");
    std::string log;
    for (std::uint32_t tick = 0; tick < 12; ++tick) {
      before(tick);
      if (tick == 8) sbl_world_remove(game.world(), game.list().back());
      log += game.run();
    }
    std::string recording(sbl_world_recording(game.world(), nullptr, 0), '\0');
    sbl_world_recording(game.world(), recording.data(), recording.size());
    return {log, game.save(), recording};
  }

  gfc_jit* jit = create();
};

TEST_F(SblTiers, AWorldCannotTellWhenItsCodeChanges) {
  const auto expected = play(load(hive), [](std::uint32_t) {});
  EXPECT_FALSE(gfc_jit_is_compiling(jit)) << "the first load waits for its machine code";
  ASSERT_THAT(expected[0], HasSubstr("hungry"));
  ASSERT_THAT(expected[2], Not(IsEmpty()));
  for (const std::uint32_t change : {0, 5, 99}) {
    const auto wait = [&](std::uint32_t tick) { EXPECT_TRUE(tick != change || gfc_jit_wait(jit)); };
    EXPECT_EQ(play(load(hive), wait), expected) << change;
  }
}

TEST_F(SblTiers, AGameThatOnlyTicksGetsMachineCodeWithAllThatWorldsUse) {
  const bool has_crowd_code = load(hive).types[0]->crowd_code != nullptr;
  const sbl_program& program = load(hive);
  Game game(program);
  game.spawn("Egg");
  // A load that is refused must not keep the code that runs from being compiled.
  EXPECT_FALSE(
      gfc_jit_load(jit, write("m.sbl", "extern fn f()\nmonster Egg { start state s { f() } }").c_str(), nullptr));
  while (gfc_jit_is_compiling(jit)) {
    game.run();
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  EXPECT_EQ(sbl_world_type(game.world(), 1), program.types[0]);
  EXPECT_EQ(program.types[0]->crowd_code != nullptr, has_crowd_code);
}

TEST_F(SblTiers, SeveralThreadsTickCrowdsWhileTheCodeChanges) {
  const std::string source = "monster M { var n = 0; start state s { n += id } }";
  load(source);
  load(source);
  constexpr std::uint32_t count = 50;
  std::atomic<bool> is_native = false;
  const auto tick = [&](const gfc_crowd* crowd) {
    std::int32_t ticks = 0;
    for (int left = 3; left > 0; left -= is_native ? 1 : 0, ++ticks) {
      crowd->type->tick_all(crowd->monsters, crowd->count, nullptr);
      std::this_thread::sleep_for(std::chrono::microseconds(50));
    }
    char* last = static_cast<char*>(crowd->monsters) + std::size_t{count - 1} * crowd->type->size;
    EXPECT_EQ(*static_cast<std::int32_t*>(gfc_find_variable(crowd->type, last, "n", SBL_INT)), ticks * 49);
  };
  const std::jthread first(tick, gfc_jit_spawn(jit, "M", count, 0, 0)),
      second(tick, gfc_jit_spawn(jit, "M", count, 0, 0));
  EXPECT_TRUE(gfc_jit_wait(jit));
  is_native = true;
}

TEST(SblAbandonedCompiles, GiveNothingWhereverTheyStop) {
  const Scratch folder;
  engine::LiveProgram program({}, engine::Engine::interpreter);
  ASSERT_TRUE(program.load(folder.write("m.sbl", boss_of(4)), nullptr)) << program.messages;
  const ir::Module& flat = program.running().flat();
  engine::Interpreter interpreter(flat, {});
  std::size_t asked = 0;
  const auto compile = [&](std::size_t patience) {
    asked = 0;
    return codegen::jit_compile_successor(flat, {}, {interpreter.types(), interpreter.events(), interpreter.log()},
                                          [&] { return ++asked == patience; });
  };
  ASSERT_NE(compile(0), nullptr);
  const std::size_t questions = asked;
  ASSERT_GT(questions, 100U);
  for (std::size_t part = 0; part <= 12; ++part) {
    const std::size_t patience = std::max<std::size_t>(questions * part / 12, 1);
    EXPECT_EQ(compile(patience), nullptr) << patience;
    EXPECT_EQ(asked, patience) << "it must not start again when the answer changes";
  }
}

TEST(SblTiersInAGame, ItCanDestroyTheJitOrExitWhileThatCompiles) {
  const Scratch folder;
  folder.write("small.sbl", boss_of(1));
  folder.write("boss.sbl", boss_of(200));
  folder.write("game.c", R"(
    #include <stdio.h>
    #include <stdlib.h>
    #include <unistd.h>
    #include <gfc/jit.h>
    static gfc_jit *jit;
    static void linger(void) { usleep(30000); }
    int main(int argc, char **argv) {
      atexit(linger);
      jit = gfc_jit_create(NULL, 0, GFC_JIT);
      if (!gfc_jit_load(jit, "small.sbl", NULL) || !gfc_jit_load(jit, "boss.sbl", NULL)) return 1;
      usleep(60000);
      if (argc > 1) gfc_jit_destroy(jit);
      puts("over");
    })");
  const Finished run = folder.shell("cc game.c -lgfc && ./a.out && ./a.out destroy");
  EXPECT_EQ(run.out + run.err, "over\nover\n");
  EXPECT_EQ(run.status, 0);
}

}  // namespace
}  // namespace gfc::test
