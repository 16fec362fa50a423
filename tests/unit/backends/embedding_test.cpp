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

TEST(SblEmbedding, EventsAndArraysCrossInBothDirectionsFromAnObjectAndFromC) {
  const Scratch folder;
  folder.write("moods.sbl", "enum Mood { calm, angry }\nextern event told(loud: bool, spot: vec, moods: [Mood; 2])");
  folder.write("ant.sbl", R"(
    use moods
    extern fn twice(all: [[int; 2]; 2]) -> [int; 2]
    monster Ant {
      var flag = true
      on told(loud: bool, spot: vec, moods: [Mood; 2]) { send self.told(not loud and flag, spot * twice([[1, 2], [3, 4]])[1], moods) }
      start state s { }
    })");
  folder.write("bee.sbl", "use ant\nmonster Bee extends Ant { }");
  folder.write("game.c", R"(
    #include <stdio.h>
    #include "ant.h"
    #include "bee.h"
    typedef struct { bool loud; sbl_vec spot; Mood moods[2]; } Told;
    void sbl_twice(void *host, sbl_monster *self, const int32_t *all, int32_t *result) { (void)host, (void)self; result[1] = 2 * all[3]; }
    void sbl_send(void *host, sbl_monster *self, sbl_entity target, const struct sbl_event *event, const void *arguments) {
      const Told *told = arguments;
      printf("%u %u %s %d %g %d;", self->id, target, event->name, told->loud, told->spot.y, told->moods[1]);
      if (host != NULL) Bee_type.deliver(host, NULL, event->index, arguments);
    }
    int main(void) {
      const sbl_vec spot = {0, 1};
      const Mood moods[2] = {Mood_calm, Mood_angry}, odd[2] = {Mood_calm, 2};
      Ant ant;
      Bee bee;
      Ant_init(&ant, 0, 0), Bee_init(&bee, 1, 0);
      Ant_on_told(&ant, &bee, true, &spot, moods);
      Bee_on_told(&bee, NULL, true, &spot, odd);
      return bee.base.status != SBL_TRAPPED;
    })");
  for (const auto& [emit, extension] : {std::pair("object", "o"), std::pair("c", "c")}) {
    const Finished game = folder.shell(formatted(
        "gfc build -o out --emit {} >&2 && cc -std=c99{}game.c out/*.{} -o game && ./game", emit, strict, extension));
    EXPECT_EQ(game.out, "0 1 told 0 8 1;1 2 told 1 64 1;") << emit;
    EXPECT_EQ(game.status, 0) << game.err;
  }
}

TEST(SblEmbedding, ObjectsOfTwoFilesMeetInTheRuntimesArena) {
  const Scratch folder;
  folder.write("ant.sbl", R"(use arena; extern event told(word: text)
    monster Ant { start state s { print("first"); send nearest_ally().told("run"); shoot at nearest_ally(); stop } })");
  folder.write("bee.sbl", R"(extern event other(); extern event told(word: text); use arena
    monster Bee { on told(word: text) { print(word, word == "run", health) }; start state s { } })");
  folder.write("main.cpp", R"(
    #include <cstdio>
    #include <gfc/arena.h>
    #include "ant.h"
    #include "bee.h"
    int main() {
      gfc::runtime::sbl::Arena arena(gfc::runtime::sbl::ArenaMap::open_room(), 0);
      arena.on_print = [](const sbl_monster&, const std::string& text) { std::printf("%s;", text.c_str()); };
      arena.spawn(Ant_type);
      arena.spawn(Bee_type);
      arena.tick();
    })");
  const Finished game = folder.shell(
      formatted("gfc build -o out >&2 && c++ -std=c++20{}main.cpp out/*.o -lgfc_runtime && ./a.out", strict));
  EXPECT_EQ(game.out, "first;run true 90;") << game.err;
}

/// The bytes, the hash and what follows them are those of release 0.1.0.
TEST(SblEmbedding, AMonsterSavedByAnEarlierReleaseGoesOn) {
  const Scratch folder;
  folder.write("old.sbl", R"(
    enum Mood { calm, angry }
    extern var health: int
    extern action walk(to goal: vec)
    monster Old {
      var alert = true
      var mood = Mood.angry
      var line = "halt"
      var luck = random(0, 1000)
      when tick == 3 { interrupt stagger }
      start state patrol {
        for i in 0..2 {
          together { print(pace(i, "step"), random(0, 1000)) } and { print(walk to vec(i, 1)) }
        }
        stop
      }
      state stagger { let from = tick; wait 4; print(from, line, mood, luck) }
      action pace(n: int, word: text) -> text { race { wait 5 + n } or { wait 50 }; return word }
    }
  )");
  folder.write("game.c", R"(
    #include <stdio.h>
    #include <gfc/monsters.h>
    #include "out/old.h"
    static const uint32_t saved[] = {2, 3, 1, 0, 0, 5, 2, 0x1DAB0E19, 77, 1, 1, 1, 5, 1, 0, 1, 2,
                                     1, 0, 2, 1, 0, 1, 45, 1, 0, 0, 0x3F800000, 3, 0, 1, 0, 1, 3};
    sbl_status sbl_walk_to(void *host, sbl_monster *self, sbl_call *call, const sbl_vec *goal) { return call->elapsed < 4 ? SBL_RUNNING : SBL_DONE; }
    void sbl_print(void *host, sbl_monster *self, const sbl_value *values, uint32_t count) {
      printf("|%d:", *(int *)host);
      for (const sbl_value *v = values; v < values + count; ++v) {
        const int n = v->type->kind == SBL_BOOL ? *(const bool *)v->data : *(const int *)v->data;
        v->type->names ? printf(" %s", v->type->names[n]) : printf(" %d", n);
      }
    }
    int main(void) {
      Old old;
      printf("%d", sbl_load_struct(&Old_type, &old, saved, sizeof saved, 0x4E7C3AA13A02172E, NULL, 0) == SBL_LOAD_EXACT);
      for (int tick = 5; tick < 30; ++tick) Old_tick(&old, &tick);
    })");
  const Finished game = folder.shell("gfc build -o out >&2 && cc game.c out/old.o -lgfc_runtime -lstdc++ && ./a.out");
  EXPECT_EQ(game.out, "1|7: 3 halt angry 5|8: 1|9: step 60|13: 1|15: step 936") << game.err;
}

TEST(SblEmbedding, NoFlippedBitOfAStructThatLoadsTakesTheMonsterOutsideItself) {
  const Scratch folder;
  folder.write("seeker.sbl", R"(
    enum Mood { calm, angry }
    extern fn say(words: text, mood: Mood, loud: bool)
    extern action play() cancellable
    monster Seeker {
      var visits: [int; 5]; var mood = Mood.angry; var line = "halt"
      when tick % 7 == 4 { interrupt stagger }
      start state roam {
        for i in 0..5 { together { visits[i] = search(line, mood, true) } and { race { play() } or { wait 2 } } }
      }
      state stagger { let was = mood; wait 1; say("ow", was, false) }
      action search(words: text, how: Mood, loud: bool) -> int { wait 3; say(words, how, loud); return 1 }
    })");
  folder.write("game.c", R"(
    #include <stdio.h>
    #include <stdlib.h>
    #include <string.h>
    #include <gfc/monsters.h>
    #include "out/seeker.h"
    void sbl_say(void *host, sbl_monster *self, const char *words, Mood mood, bool loud) { if (strlen(words) > 4 || mood > 1u) abort(); }
    sbl_status sbl_play(void *host, sbl_monster *self, sbl_call *call) { return SBL_RUNNING; }
    void sbl_play_cancel(void *host, sbl_monster *self, sbl_call *call) {}
    int main(void) {
      int refused = 0, bad_indices = 0;
      Seeker saved, *seeker = malloc(sizeof saved);
      Seeker_init(&saved, 0, 0);
      for (int tick = 0; tick < 12; ++tick, Seeker_tick(&saved, NULL)) {
        for (size_t bit = 0; bit < 8 * sizeof saved; ++bit) {
          Seeker flipped = saved;
          ((unsigned char *)&flipped)[bit / 8] ^= 1 << bit % 8;
          if (!sbl_load_struct(&Seeker_type, seeker, &flipped, sizeof flipped, Seeker_type.layout_hash, NULL, 0)) { ++refused; continue; }
          const bool was_running = seeker->base.status == SBL_RUNNING;
          for (int i = 0; i < 12; ++i) Seeker_tick(seeker, NULL);
          bad_indices += was_running && seeker->base.status == SBL_TRAPPED && strstr(Seeker_type.traps[seeker->base.trap].reason, "index");
          Seeker_type.stop(seeker, NULL);
        }
      }
      free(seeker);
      printf("%d %d", refused > 0, bad_indices > 0);
    })");
  const Finished game = folder.shell(
      "gfc build --emit c -o out >&2 && cc -fsanitize=address,undefined -fno-sanitize-recover=all game.c out/seeker.c "
      "-lgfc_runtime -lstdc++ && ASAN_OPTIONS=detect_leaks=0 ./a.out");
  EXPECT_EQ(game.out, "1 1") << game.err;
}

TEST(SblEmbedding, NoNameOrTextBreaksTheC) {
  const Scratch folder;
  folder.write("a \"?\?(.sbl", expanded(R"(
    enum work { result }
    extern var frame: int
    extern event told(self: int, host: vec, int_add: bool)
    fn abs(base: int, __LINE__: int) -> int { return base + __LINE__ + frame }   // */ /* ??/ \
    monster resume {
      var self_frame = 1; var int_of = 2.5; var linux = true; var do_abs = [1, 2]
      on told(self: int, host: vec, int_add: bool) { print(self, host, int_add) }
      start state outcome {
        let result = abs(1, 2); var work = tick; let t1 = int_of; wait; work = work
        do_abs = do_abs
        print(result, work, t1, linux, self_frame == self_frame, "??/\"é\n", "«4096 × x»")
      }
    })"));
  const Finished compiled =
      folder.shell(formatted("gfc build -o out --emit c && cc -O2 -std=c99{0}-c out/*.c && cc{0}-c out/*.c", strict));
  EXPECT_EQ(compiled.status, 0) << compiled.err;
}

TEST(SblEmbedding, AScriptsObjectPlaysOnTheRuntime) {
  const Scratch folder;
  folder.write("my wave.sba", "Reposition: 450, yGround, Linear, 100\n");
  folder.write("main.cpp",
               "#include <gfc/timeline.h>\n#include \"my wave.h\"\n"
               "int main() { return gfc::runtime::sba::perform(script_my_wave_type, nullptr, 0).duration; }\n");
  const Finished game = folder.shell(
      formatted("gfc build -o out && c++ -std=c++20{}main.cpp 'out/my wave.o' -lgfc_runtime && ./a.out", strict));
  EXPECT_EQ(game.status, 180) << game.err;
}

}  // namespace
}  // namespace gfc::test
