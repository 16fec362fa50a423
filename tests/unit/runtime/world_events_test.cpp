// Events in a C++ game, between monsters that were built from different files.

#include "testing.h"

namespace gfc::test {
namespace {

/// Builds the folder's sources, and links them with a `main` of these statements.
Finished play(const Scratch& folder, const std::string& statements, const std::string& other_objects = "") {
  folder.write("main.cpp", R"(
    #include <cstdio>
    #include <gfc/arena.h>
    #include "all.h"
    using namespace gfc::runtime::sbl;
    int main() {)" + statements +
                               "}");
  return folder.shell(
      formatted("gfc build -o out >/dev/null 2>&1 && cat out/*.h >all.h && c++ -std=c++20 main.cpp out/*.o {} "
                "-lgfc_runtime && ./a.out",
                other_objects));
}

TEST(WorldEvents, OneThatCannotBeDeliveredIsReportedWithItsReason) {
  const Scratch folder;
  folder.write("ant.sbl", R"(
    enum Feeling { calm, wild }
    extern event say(words: [text; 2]); extern event feel(how: Feeling)
    extern event hit(force: int); extern event push(force: int); extern event unknown()
    monster Ant {
      var bee: entity
      start final state s {
        send bee.say(["known", "known"]); send bee.say(["known", "odd"])
        send bee.feel(Feeling.calm); send bee.feel(Feeling.wild)
        send bee.hit(1); send bee.push(1); send bee.unknown()
      }
    })");
  folder.write("bee.sbl", R"(
    enum Mood { sad, calm }
    extern event say(words: [text; 2]); extern event feel(how: Mood); extern event hit(force: float); extern event push()
    monster Bee {
      on say(words: [text; 2]) { print(words[1] == "known") }
      on feel(how: Mood) { print(how) }
      start state s { }
    })");
  const Finished game = play(folder, R"(
    World world(0);
    world.on_print = [](const sbl_monster&, const std::string& text) { std::puts(text.c_str()); };
    world.on_lost_event = [](const World::LostEvent& lost) {
      std::printf("%d %u %u %s\n", static_cast<int>(lost.reason), lost.sender, lost.target, lost.message.c_str());
    };
    world.spawn(Ant_type);
    world.spawn(Bee_type);
    reinterpret_cast<Ant&>(world[0]).bee = 2;
    world.tick();

    World unheeded(0);
    unheeded.spawn(Bee_type);
    const int force = 1;
    unheeded.deliver(1, Ant_type.events[2], &force);)");
  EXPECT_EQ(game.out,
            "true\n"
            "1 1 2 the event `say` from Ant 0 to Bee 1 is lost: the receiver's file has no text \"odd\"\n"
            "calm\n"
            "1 1 2 the event `feel` from Ant 0 to Bee 1 is lost: the receiver's enum has no member `wild`\n"
            "0 1 2 the event `hit` from Ant 0 to Bee 1 is lost: the receiver's file declares it with other types\n"
            "0 1 2 the event `push` from Ant 0 to Bee 1 is lost: the receiver's file declares it with other types\n");
  EXPECT_EQ(game.err,
            "gfc: the event `hit` from the game to Bee 0 is lost: the receiver's file declares it with other types\n");
}

TEST(WorldEvents, AStormTrapsItsSenderAndSparesTheOthers) {
  const Scratch folder;
  folder.write("echo.sbl", R"(
    extern event ping()
    monster Echo { on ping { send self.ping(); send self.ping() }; start state s { send self.ping(); wait 1000 } }
    monster Steady { var pings = 0; on ping { pings += 1 }; start state s { repeat 256 { send self.ping() } } })");
  const Finished game = play(folder, R"(
    World world(0);
    world.spawn(Echo_type);
    world.spawn(Steady_type);
    while (world.ticks() < 50) world.tick();
    std::printf("%d %d", world[0].status == SBL_TRAPPED, reinterpret_cast<Steady&>(world[1]).pings);)");
  EXPECT_EQ(game.out, "1 12800");
  EXPECT_EQ(game.err, "gfc: the event `ping` from Echo 0 to Echo 0 is lost: an event storm has filled the queue\n");
}

#if defined(__x86_64__) && defined(__linux__)
TEST(WorldEvents, AMonsterFromBeforeChargesIsNotCharged) {
  const Scratch folder;
  folder.write("new.sbl", "monster New { start state s { } }");
  folder.write("old.cpp", "extern \"C\" void sbl_squeak() {}");
  const Finished game = play(folder, R"(
    extern const sbl_type Rat_type;
    World world(0);
    world.spawn(Rat_type);
    world.spawn(New_type);
    for (const std::uint32_t id : {0, 1}) world.charge(world[id], 7);
    std::printf("%d %d", world[0].trap, world[1].trap);)",
                             formatted("'{}' old.cpp", (source_root() / "tests/formats/rat.o").string()));
  EXPECT_EQ(game.out, "0 7") << game.err;
}
#endif

}  // namespace
}  // namespace gfc::test
