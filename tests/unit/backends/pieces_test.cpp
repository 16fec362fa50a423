// Monsters whose code is in several pieces: heirs that share some, and those with too many states for one tick.

#include "backends/llvm/effort.h"
#include "backends/llvm/native.h"
#include "ir/optimise/optimise.h"
#include "ir/pieces/piece.h"
#include "support/games.h"
#include "support/monsters.h"
#include "testing.h"

namespace gfc::test {
namespace {

/// Eight heirs of a parent with a long action. `Odd` changes a constant that it uses, and `Wide` has another variable.
std::string family() {
  return expanded(R"(monster Parent {
  const gain = 1
  var n = 0
  var divisor = 1
  action toil() {
    «30 × n += gain * ‹n› / divisor; »
    wait
  }
  start state work { toil(); print("done"); divisor = 0 }
}
«6 × monster Heir‹n› extends Parent { }⏎»
monster Odd extends Parent { const gain = 2 }
monster Wide extends Parent { var more = 5 }
)");
}

TEST(Pieces, HeirsCallOneCopyOfWhatTheyDoNotChange) {
  const Analysed analysed("a.sbl", family());
  const std::string code = codegen::compile(analysed.behaviour().flat(), codegen::Form::llvm_text);
  std::size_t divisions = 0;
  for (const std::string& line : lines_of(code)) divisions += line.find(" = sdiv ") != std::string::npos ? 1 : 0;
  EXPECT_GE(divisions, 30U);
  EXPECT_LE(divisions, 2 * 30U) << "there is the parent's copy, and that of Odd";
}

TEST(Pieces, SharedCodeRunsAndTrapsAlikeInAnObjectAndInC) {
  const Scratch folder;
  folder.write("a.sbl", family());
  folder.write("game.c", R"(#include <stdio.h>
#include "out/a.h"
void sbl_print(void *host, sbl_monster *self, const sbl_value *values, uint32_t count) {
  printf("%s ", values->type->names[*(const uint32_t *)values->data]);
}
#define RUN(Kind) { \
  Kind m; \
  Kind##_init(&m, 0, 0); \
  for (int i = 0; i < 3; ++i) Kind##_tick(&m, 0); \
  printf("%d, trap %u at line %u\n", m.n, m.base.trap, Kind##_type.traps[m.base.trap].line); \
}
int main(void) { RUN(Parent) RUN(Heir3) RUN(Odd) RUN(Wide) }
)");
  const Finished object = folder.shell("gfc build a.sbl -o out >&2 && cc game.c out/a.o && ./a.out");
  // The numbers from 1 to 30 add up to 465.
  const auto line_for = [](const char* sum) {
    return ::testing::MatchesRegex(formatted("done {}, trap .* at line 6", sum));
  };
  EXPECT_THAT(lines_of(object.out), ElementsAre(line_for("465"), line_for("465"), line_for("930"), line_for("465")))
      << object.err;
  EXPECT_EQ(folder.shell("gfc build a.sbl -o out --emit c >&2 && cc game.c out/a.c && ./a.out").out, object.out);
}

TEST(Pieces, TwoObjectsKeepTheirLinkedFunctionsToThemselves) {
  const Scratch folder;
  folder.write("base.sbl", family());
  for (const char* name : {"left", "right"})
    folder.write(formatted("{}.sbl", name),
                 expanded(formatted("use base\n«8 × monster M{}‹n› extends Parent {{ }}⏎»", name)));
  const Finished linked = folder.shell("gfc build left.sbl right.sbl -o out && cc -shared out/left.o out/right.o");
  EXPECT_EQ(linked.status, 0) << linked.err;
}

/// One state of each sort, with that many idle ones between each and the next.
std::string spread_monster(int gap) {
  const auto idle = [&](char group) {
    return expanded(formatted("«{} × state idle_{}‹n› {{ wait 9 }}⏎»", gap, group));
  };
  return formatted(R"(monster M {{
  var n = 0
  {}
  state startled {{ say(2); wait 2 }}
  {}
  start state walk {{
    when n == 1 {{ n = 2; interrupt startled }}
    when n == 3 {{ goto count }}
    say(1); n = 1; wait 2; say(3); n = 3; wait 50
  }}
  {}
  state count {{ n += 1; say(n); if n == 5 {{ goto leave }} }}
  {}
  final state leave {{ wait; say(6) }}
}}
)",
                   idle('a'), idle('b'), idle('c'), idle('d'));
}

TEST(Pieces, AMonsterOfManyStatesKeepsTheRulesOfTime) {
  const Release small(spread_monster(1));
  const std::string expected = LoneMonster(small.type()).tick(12);
  ASSERT_THAT(expected, ::testing::MatchesRegex("0:1 1:2 [0-9]:3 [0-9]:4 [0-9]:5 [0-9]:6"));
  for (const engine::Engine engine : {engine::Engine::interpreter, engine::Engine::jit}) {
    const Release large(spread_monster(17), 25, engine);
    LoneMonster monster(large.type());
    EXPECT_EQ(monster.tick(12), expected);
    EXPECT_EQ(monster.base().status, SBL_STOPPED);
  }
}

TEST(Pieces, NoFunctionOfABossIsTooLargeToOptimise) {
  const Analysed analysed("a.sbl", expanded(R"(monster Boss {
  var n = 0
  start state s0 { wait }
  «1000 × state s‹n› { when n == ‹n› { goto s0 }; n += ‹n›; wait 2; n *= 3; wait 3; goto s0 }⏎»
})"));
  const ir::Module& flat = analysed.behaviour().flat();
  const ir::PiecePlan plan(flat);
  EXPECT_GT(plan.pieces.size(), 10U) << "threads can share the work";
  const ir::Module optimised = ir::optimised(flat);
  for (const ir::Function& function : optimised.functions)
    EXPECT_LE(size_of(function), codegen::largest_optimised) << function.name;
}

}  // namespace
}  // namespace gfc::test
