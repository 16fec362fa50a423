// The limit on a monster's work. Expected counts are bounds worked out from the prices in docs/sbl.md.

#include <random>

#include <nlohmann/json.hpp>

#include <gfc/arena_paths.h>

#include "support/monsters.h"
#include "testing.h"

namespace gfc::test {
namespace {

using ::testing::AllOf;
using ::testing::Ge;
using ::testing::Le;

constexpr int limit = 20'000'000;

/// How many turns of an endless loop start before it traps.
int turns_of(const std::string& body, const std::string& members = "") {
  const Ran ran(monster("loop { turns += 1\n" + expanded(body) + "\n}", "var turns = 0\n" + expanded(members)), 1);
  EXPECT_EQ(ran.crowd()[0].status, SBL_TRAPPED);
  return std::stoi(ran.variable("turns"));
}

/// For a turn whose body costs between these many steps. The loop and the count add less than 20.
auto costs(int least, int most) { return AllOf(Ge(limit / (most + 20)), Le(limit / least)); }

TEST(SblWork, APlainLoopOfSmallTurnsRunsInEveryTick) {
  const std::string members = "var n = 0; var seen: [int; 8]; fn twice(x: int) -> int { return 2 * x }";
  const Ran ran(monster("for i in 0..99000 { seen[i % 8] = twice(i) + random(0, 9); n += 1 }", members), 3);
  EXPECT_EQ(ran.variable("n"), "297000");
}

TEST(SblWork, ATurnCostsWhatItsBodyDoes) {
  EXPECT_THAT(turns_of("«1000 × x = x * 3 + ‹n›⏎»", "var x = 1"), costs(4'000, 4'000));
  EXPECT_THAT(turns_of("«100 × x = sqrt(x)⏎»", "var x = 2.0"), costs(1'200, 1'200));
  EXPECT_THAT(turns_of("«10 × x = sin(x) + atan2(x, 2.0)⏎»", "var x = 2.0"), costs(1'000, 3'000));
  EXPECT_THAT(turns_of("race { } «99 × or { } »"), costs(1'000, 1'100));
  // A load and a store of 8,000 bytes, and the room for them on the stack.
  EXPECT_THAT(turns_of("a = b", "var a: [int; 2000]; var b: [int; 2000]"), costs(2'000, 2'002));
  EXPECT_THAT(turns_of("print(a)", "var a: [int; 100]"), costs(10'200, 10'400));
  EXPECT_THAT(turns_of("print(\"«5000 × x»\")"), costs(5'300, 5'300));
}

TEST(SblWork, ABranchThatIsNotTakenCostsLittle) {
  EXPECT_THAT(turns_of("if turns < 0 { «1000 × x = x * 3 + ‹n›⏎» }", "var x = 1"), costs(1, 100));
}

TEST(SblWork, WhatFollowsAWaitIsPaidForInItsOwnTick) {
  // Each stretch is 6,000 copies of 2,000 steps, which is more than half of the limit.
  const std::string stretch = "repeat 6000 { a = b }\n";
  const Ran ran(monster(stretch + "wait\n" + stretch + "pause()\n" + stretch + "stop",
                        "var a: [int; 2000]; var b: [int; 2000]; action pause() { wait }"),
                3);
  EXPECT_EQ(ran.crowd()[0].status, SBL_STOPPED);
}

TEST(SblWork, CallsWithoutALoopTrapWhereverTheyStart) {
  std::string tree = "var n = 0; fn f0() -> bool { n += 1; return true }\n";
  for (int i = 1; i <= 40; ++i) tree += formatted("fn f{0}() -> bool {{ return f{1}() and f{1}() }}\n", i, i - 1);
  for (const std::string& source : {monster("f40()", tree), monster("", tree + "when f40() { }"),
                                    "extern event e()\n" + monster("send self.e()", tree + "on e { f40() }")}) {
    const Ran ran(source, 1);
    EXPECT_EQ(ran.crowd()[0].status, SBL_TRAPPED);
    // A leaf costs at least its call, and at most 100 with its share of the tree.
    EXPECT_THAT(std::stoi(ran.variable("n")), costs(5, 100));
  }
}

TEST(SblWork, AMonsterTrapsAtOnePlaceOnEachEngineAndWhenTraced) {
  const Scratch folder;
  std::string maze;
  for (int row = 0; row < 31; ++row)
    maze += row % 2 == 0   ? std::string(40, '.')
            : row % 4 == 1 ? std::string(39, '#') + '.'
                           : '.' + std::string(39, '#');
  for (std::size_t end = maze.size(); end > 0; end -= 40) maze.insert(end, "\n");
  maze[0] = 'R';
  folder.write("maze.map", maze);
  folder.write("rat.sbl", R"(use arena
    monster Rat {
      var tries = 0
      start state seek { while tries >= 0 { tries += 1; race { move to vec(0.5 + tries % 2, 30.5) } or { } } }
    })");
  std::vector<nlohmann::json> rats;
  for (const char* options : {"", "--engine jit", "--engine interpreter", "--trace"}) {
    const Finished run = folder.shell(formatted("gfc run rat.sbl --map maze.map --ticks 1 --format json {}", options));
    EXPECT_EQ(run.status, 1);
    EXPECT_THAT(run.err, HasSubstr("too many steps of work"));
    rats.push_back(nlohmann::json::parse(run.out)["monsters"][0]);
  }
  EXPECT_THAT(rats, ::testing::Each(rats.front()));
  // Each try searches more than 600 cells, at 4 steps each.
  EXPECT_THAT(rats.front()["vars"]["tries"].get<int>(), costs(2'400, 20'000));
}

TEST(SblWork, AnExternChargesForItselfFromAnObjectAndFromC) {
  const Scratch folder;
  folder.write("bot.sbl", R"(
    extern fn think(steps: int)
    extern action plan(steps: int) cancellable
    monster Bot {
      start state s {
        match id {
          0 => loop { think(1000000) }
          1 => think(15000000)
          2 => { plan(15000000) }
          3 => { together { plan(1) } and { think(15000000); plan(15000000) } }
          _ => think(-1)
        }
      }
    })");
  folder.write("game.c", R"(
    #include <stdio.h>
    #include "bot.h"
    static int calls, cancels;
    void sbl_think(void *host, sbl_monster *self, int32_t steps) {
      (void)host, ++calls;
      SBL_CHARGE(self, steps / 2);
      SBL_CHARGE(self, steps - steps / 2);
    }
    sbl_status sbl_plan(void *host, sbl_monster *self, sbl_call *call, int32_t steps) {
      (void)call, sbl_think(host, self, steps);
      return SBL_RUNNING;
    }
    void sbl_plan_cancel(void *host, sbl_monster *self, sbl_call *call) {
      (void)host, (void)call, ++cancels;
      SBL_CHARGE(self, 1000);
    }
    int main(void) {
      for (uint32_t id = 0; id < 5; ++id) {
        Bot bot;
        calls = cancels = 0;
        Bot_init(&bot, id, 0);
        for (int tick = 0; tick < 3; ++tick) Bot_tick(&bot, NULL);
        printf("%d %d ", calls, cancels);
        if (bot.base.status == SBL_TRAPPED) printf("line %u;", Bot_type.traps[bot.base.trap].line);
        else printf("owes %d;", bot.base.trap);
      }
      return 0;
    })");
  for (const auto& [emit, extension] : {std::pair("object", "o"), std::pair("c", "c")}) {
    const Finished game = folder.shell(
        formatted("gfc build bot.sbl -o {0} --emit {0} >&2 && cc -std=c99 -Wall -Wextra -Wconversion -pedantic -Werror "
                  "-I{0} -c game.c && cc game.o {0}/bot.{1} && ./a.out",
                  emit, extension));
    EXPECT_EQ(game.out, "20 0 line 7;3 0 owes 0;3 0 owes 0;3 2 line 10;1 0 line 11;") << emit << game.err;
  }
}

#if defined(__x86_64__) && defined(__linux__)
/// It was built from `monster Thinker { start state s { loop { think() } } }`, with `sbl_type` 3.
TEST(SblWork, AKeptObjectPaysTodaysCharges) {
  const Scratch folder;
  folder.write("thinker.o", read_file(source_root() / "tests/formats/version3.o"));
  folder.write("game.c", R"(
    #include <stdio.h>
    #include <stdlib.h>
    #include <gfc/sbl.h>
    extern const sbl_type Thinker_type;
    static int calls;
    void sbl_think(void *host, sbl_monster *self) { ++calls; SBL_CHARGE(self, 3000000); }
    int main(void) {
      sbl_monster *thinker = malloc(Thinker_type.size);
      Thinker_type.init(thinker, 0, 0);
      Thinker_type.tick(thinker, NULL);
      printf("%u %d %d", Thinker_type.version, calls, thinker->status == SBL_TRAPPED);
      free(thinker);
    })");
  const Finished game = folder.shell("cc game.c thinker.o -lgfc_runtime && ./a.out");
  EXPECT_EQ(game.out, "3 7 1") << game.err;
}
#endif

TEST(SblWork, OneWalkAcrossTheLargestMapFitsInATick) {
  const Scratch folder;
  const std::string open_row = std::string(2048, '.') + '\n';
  std::string map = 'R' + open_row.substr(1) + std::string(2047, '#') + ".\n";
  for (int row = 2; row < 2048; ++row) map += open_row;
  folder.write("plain.map", map);
  folder.write("rat.sbl", "use arena\nmonster Rat { start state s { move to vec(0.5, 2047.5) } }");
  const Finished run = folder.shell("gfc run rat.sbl --map plain.map --ticks 10");
  EXPECT_THAT(run.out, HasSubstr("is running in s at [1.5, 0.5]")) << run.err;
}

TEST(PathFinder, FindsAShortestWayHoweverOftenItIsUsed) {
  using runtime::sbl::Cell;
  constexpr int side = 12;
  std::mt19937 random(1);
  std::vector<bool> is_floor(std::size_t{side} * side);
  for (auto cell : is_floor) cell = random() % 4 != 0;
  const runtime::sbl::Grid grid(side, side, is_floor);
  runtime::sbl::PathFinder paths(grid);
  const auto cell_of = [](int index) { return Cell{index % side, index / side}; };
  const auto touch = [&](Cell a, Cell b) {
    return !grid.is_wall(a) && !grid.is_wall(b) && std::abs(a.x - b.x) + std::abs(a.y - b.y) == 1;
  };
  // Floyd and Warshall's distances.
  constexpr int cells = side * side;
  std::vector distances(cells, std::vector<int>(cells));
  for (int a = 0; a < cells; ++a) {
    for (int b = 0; b < cells; ++b) distances[a][b] = a == b ? 0 : touch(cell_of(a), cell_of(b)) ? 1 : cells;
  }
  for (int via = 0; via < cells; ++via) {
    for (std::vector<int>& from : distances) {
      for (int b = 0; b < cells; ++b) from[b] = std::min(from[b], from[via] + distances[via][b]);
    }
  }
  for (int trial = 0; trial < 500;) {
    const int from = static_cast<int>(random() % cells), to = static_cast<int>(random() % cells);
    if (!grid.are_connected(cell_of(from), cell_of(to))) continue;
    ++trial;
    std::vector<Cell> route = paths.route(cell_of(from), cell_of(to));
    ASSERT_EQ(std::ssize(route), distances[from][to]);
    route.push_back(cell_of(from));
    ASSERT_EQ(route.front(), cell_of(to));
    for (std::size_t i = 1; i < route.size(); ++i) ASSERT_TRUE(touch(route[i - 1], route[i]));
  }
}

}  // namespace
}  // namespace gfc::test
