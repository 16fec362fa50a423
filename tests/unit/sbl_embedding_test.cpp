// Object files and headers, linked into C and C++ programs that have no LLVM.

#include "testing.h"

namespace gfc::test {
namespace {

constexpr std::string_view strict = " -Wall -Wextra -pedantic -Werror -Iout ";

TEST(SblEmbedding, ACGameSuppliesExternsAndSavesAMonsterInMidWait) {
  const Scratch folder;
  folder.write("guard.sbl", R"(
    enum Mood { calm, angry }
    extern var health: int
    extern var mood: Mood
    extern let player: entity
    extern fn position(of who: entity) -> vec
    extern fn say(line: text, loud: bool, new: float) -> bool
    extern action move(to goal: vec)
    monster Guard {
      var alert = false
      var class = [1, 2]
      start state walk {
        let goal = position of player
        alert = move to goal + vec(1, 1)
        if say("there", alert, health) { print(mood, class[1]) }
        wait
      }
    })");
  folder.write("game.c", R"(
    #include <stdio.h>
    #include "guard.h"
    sbl_entity sbl_player(void *host, sbl_monster *self) { return *(sbl_entity *)host + self->id; }
    void sbl_position_of(void *host, sbl_monster *self, sbl_entity who, sbl_vec *result) { (void)host, (void)self; result->y = who; }
    bool sbl_say(void *host, sbl_monster *self, const char *line, bool loud, float n) {
      (void)host, (void)self;
      return printf("%s %d %g;", line, loud, n) > 0;
    }
    sbl_status sbl_move_to(void *host, sbl_monster *self, sbl_call *call, const sbl_vec *goal) {
      (void)host, (void)self;
      printf("move %u %u %g;", call->elapsed, call->user, goal->y);
      call->user += 10;
      return call->elapsed < 2 ? SBL_RUNNING : SBL_DONE;
    }
    void sbl_print(void *host, sbl_monster *self, const sbl_value *values, uint32_t count) {
      (void)host, (void)self;
      printf("%u %s %d;", count, values[0].type->names[*(const int32_t *)values[0].data], *(const int32_t *)values[1].data);
    }
    int main(void) {
      sbl_entity player = 40;
      Guard guard, saved;
      Guard_init(&guard, 2, 0);
      guard.health = 7, guard.mood = Mood_angry, guard.class_[1] = 9;
      Guard_tick(&guard, &player);
      Guard_tick(&guard, &player);
      saved = guard;
      Guard_tick_all(&guard, 1, &player);
      saved.mood = 2;
      Guard_type.tick(&saved, &player);
      printf("%d %d %s;", guard.alert, sizeof guard == Guard_type.size, Guard_type.traps[saved.base.trap].reason);
      return !(guard.base.state == Guard_state_walk && saved.base.status == SBL_TRAPPED);
    })");
  const Finished game =
      folder.shell(formatted("gfc build guard.sbl -o out >&2 && cc -std=c99{0}game.c out/guard.o -o game && c++ "
                             "-fsyntax-only{0}-x c++ out/guard.h && ./game",
                             strict));
  EXPECT_EQ(game.out,
            "move 0 0 43;move 1 10 43;move 2 20 43;there 1 7;2 angry 9;move 2 20 43;there 1 7;1 1 enum or text from "
            "the host out of range;");
  EXPECT_EQ(game.status, 0) << game.err;
}

TEST(SblEmbedding, SeveralObjectsLinkWithNoLibraryButMemcpyAndMemset) {
  const Scratch folder;
  const std::string source =
      "extern fn seen(x: float)\nmonster NAME { var a: [int; 300]\nstart state s {\n"
      "for i in 1..300 { a[i - 1] = a[i] }; let b = a; wait; seen(floor(sqrt(sin(b[tick])))) } }";
  folder.write("gfc.toml", "[sbl]\nprefix = \"game_\"");
  folder.write("a.sbl", replaced(source, "NAME", "Ant"));
  folder.write("b.sbl", replaced(source, "NAME", "Bee"));
  folder.write("bare.c",
               "#include \"a.h\"\n#include \"b.h\"\n#include \"a.h\"\n"
               "void *memcpy(void *to, const void *from, size_t n) { (void)from, (void)n; return to; }\n"
               "void *memset(void *to, int c, size_t n) { (void)c, (void)n; return to; }\n"
               "void game_seen(void *host, sbl_monster *self, float x) { (void)host, (void)self, (void)x; }\n");
  const Finished link = folder.shell(formatted(
      "gfc build -o out && cc -std=c99{}-fPIC -shared -nostdlib -Wl,--no-undefined bare.c out/a.o out/b.o", strict));
  EXPECT_EQ(link.status, 0) << link.err;
}

TEST(SblEmbedding, AScriptsObjectPlaysOnTheRuntime) {
  const Scratch folder;
  folder.write("my wave.sba", "Reposition: 450, yGround, Linear, 100\n");
  folder.write("main.cpp",
               "#include <gfc/timeline.h>\n#include \"my wave.h\"\n"
               "int main() { return gfc::runtime::sba::perform(script_my_wave_type, nullptr, 0).duration; }\n");
  const Finished game = folder.shell(
      formatted("gfc build -o out && c++ -std=c++20{}-I'{}' main.cpp 'out/my wave.o' '{}' -static-libstdc++ && ./a.out",
                strict, (source_root() / "runtime/include").string(), runtime_library()));
  EXPECT_EQ(game.status, 180) << game.err;
}

}  // namespace
}  // namespace gfc::test
