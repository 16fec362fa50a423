// What the bestiary's own tests cannot reach: its level, and a game that removes monsters.

#include "testing.h"

namespace gfc::test {
namespace {

TEST(Bestiary, EveryMonsterPlaysItsPartInTheCryptOnBothEngines) {
  const Scratch folder;
  folder.copy_in(source_root() / "examples/bestiary", ".");
  const auto run_on = [&](const char* engine) {
    return folder.gfc({"run", "crypt.sbl", "--map", "crypt.map", "--ticks", "500", "--trace", "--engine", engine});
  };
  const Finished run = run_on("jit");
  EXPECT_EQ(run.status, 0) << run.err;
  for (const char* deed : {"Ogre [0-9]+: fight → fight", "spawns Skeleton", "spawns Grub", "idle → swoop",
                           "idle → investigate", "idle → attack", "roar → frenzy", "Hunter [0-9]+: strike at Hive"})
    EXPECT_TRUE(::testing::Value(run.out, ::testing::ContainsRegex(deed))) << deed;
  EXPECT_TRUE(run.out == run_on("interpreter").out);
}

TEST(Bestiary, BuildsAsOneProgramWhoseHeaderAndCodeCompileStrictly) {
  const Scratch folder;
  folder.copy_in(source_root() / "examples/bestiary", ".");
  const Finished built = folder.shell(
      "gfc build crypt.sbl --program --emit c -o out && strict='-fsyntax-only -Wall -Wextra -pedantic -Werror' && "
      "cc -std=c99 $strict out/crypt.c && c++ $strict -x c++ out/crypt.h");
  EXPECT_EQ(built.status, 0) << built.err;
}

/// The arena never removes a monster, so this game has a world, and its own version of the arena's externs.
TEST(Bestiary, AGruntWhoIsRemovedInMidBurstGivesItsSlotBackIfItsCaptainIsThere) {
  const Scratch folder;
  folder.copy_in(source_root() / "examples/bestiary", ".");
  folder.write("game.c", R"(
    #include <stdio.h>
    #include <gfc/monsters.h>
    #include "out/squad.h"
    enum { captain = 1, first = 2, second = 3, player = 1000 };
    static sbl_world *world;
    sbl_entity sbl_player(void *host, sbl_monster *self) { return player; }
    int32_t sbl_health_of(void *host, sbl_monster *self, sbl_entity who) { return who == player || sbl_world_get(world, who); }
    void sbl_nearby(void *host, sbl_monster *self, float range, sbl_list_entity_16 *result) {
      *result = (sbl_list_entity_16){2, {first, second}};
    }
    bool sbl_look_for(void *host, sbl_monster *self, sbl_entity target, float range) { return true; }
    bool sbl_move_toward(void *host, sbl_monster *self, sbl_entity target, float step) { return true; }
    bool sbl_move_from(void *host, sbl_monster *self, sbl_entity target, float step) { return true; }
    bool sbl_shoot_at(void *host, sbl_monster *self, sbl_entity target, int32_t damage) { return printf("%u fires;", self->entity); }
    static void show_slots(void) { printf("%d free;", ((const Captain *)sbl_world_get(world, captain))->free_slots); }
    int main(void) {
      const sbl_setting leader[] = {sbl_setting_int("health", 1), sbl_setting_int("slots", 1)};
      const sbl_setting led[] = {sbl_setting_int("health", 1), sbl_setting_entity("captain", captain)};
      world = sbl_world_create(&squad_program, 0, NULL);
      sbl_world_spawn(world, "Captain", leader, 2);
      sbl_world_spawn(world, "Grunt", led, 2);
      sbl_world_spawn(world, "Grunt", led, 2);
      for (int i = 0; i < 3; ++i) sbl_world_tick(world);
      show_slots();
      sbl_world_remove(world, first);
      show_slots();
      sbl_world_tick(world);
      sbl_world_remove(world, captain);
      sbl_world_tick(world);
      const sbl_monster *last = sbl_world_get(world, second);
      printf("%s", Grunt_type.states->names[last->state]);
      const bool is_running = last->status == SBL_RUNNING;
      sbl_world_destroy(world);
      return !is_running;
    })");
  for (const auto& [emit, extension] : {std::pair("object", "o"), std::pair("c", "c")}) {
    const Finished game = folder.shell(
        formatted("gfc build squad.sbl --program --emit {} -o out >&2 && cc game.c out/squad.{} -lgfc_runtime "
                  "-lstdc++ -o game && ./game",
                  emit, extension));
    EXPECT_EQ(game.out, "2 fires;0 free;1 free;3 fires;rout") << emit;
    EXPECT_EQ(game.status, 0) << game.err;
  }
}

}  // namespace
}  // namespace gfc::test
