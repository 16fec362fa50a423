// The short form of `./x agree`.

#include "agree/agreement.h"

#include <algorithm>
#include <cstdlib>

#include "agree/edits.h"
#include "agree/replays.h"
#include "testing.h"

namespace gfc::test {
namespace {

std::vector<std::string> engines_held_to_the_interpreter() {
  std::vector<std::string> engines = engine_names();
  std::erase(engines, "reference");
  std::erase(engines, "world");
  return engines;
}

class SblEngines : public ::testing::TestWithParam<std::string> {};

TEST_P(SblEngines, AgreeWithTheInterpreterOnGeneratedPrograms) {
  const std::string tool = missing_tool(GetParam());
  if (!tool.empty() && std::getenv("GFC_REQUIRE_TOOLS") == nullptr) GTEST_SKIP() << tool << " is not on PATH";
  const std::vector<std::string> engines = engine_names();
  const auto first_seed = static_cast<std::uint32_t>(100 * (std::ranges::find(engines, GetParam()) - engines.begin()));
  const Agreement agreement = compare(GetParam(), first_seed,
                                      GetParam() == "jit" || GetParam() == "patched" ? 30
                                      : GetParam() == "crowd"                        ? 12
                                                                                     : 4);
  EXPECT_THAT(agreement.differences, IsEmpty());
  EXPECT_GT(agreement.changes_of_state, 0U);
  EXPECT_EQ(agreement.defers > 0, GetParam() != "crowd");
  if (GetParam() == "jit") {
    EXPECT_GT(agreement.spawns, 0U);
    EXPECT_GT(agreement.suspensions, 0U);
  }
  EXPECT_EQ(agreement.migrations > 20 * agreement.restarts, GetParam() == "patched") << agreement.restarts;
}

TEST(SblEngines, FollowTheReferenceOnProgramsThatUseEveryRuleOfTime) {
  // Those that tests/reference/ names with `use_rule`.
  constexpr std::size_t rules = 41;
  const Agreement agreement = compare("reference", 150, 50);
  EXPECT_THAT(agreement.differences, IsEmpty());
  EXPECT_THAT(agreement.rules, ::testing::SizeIs(rules));
}

TEST(SblEngines, AWorldGivesTheBytesOfTickingEachMonsterInOrder) {
  const Agreement agreement = compare("world", 0, 25);
  EXPECT_THAT(agreement.differences, IsEmpty());
  EXPECT_GT(agreement.traps, 0U);
  EXPECT_GT(agreement.vector_kernels, 50U);
}

class SblEnginesRecord : public ::testing::TestWithParam<std::string> {};

TEST_P(SblEnginesRecord, AGameWhoseReplayDoesWhatTheGameSaw) {
  const std::vector<std::string> engines = recording_engines();
  const auto first_seed = static_cast<std::uint32_t>(100 * (std::ranges::find(engines, GetParam()) - engines.begin()));
  const ReplayAgreement agreement = compare_replays(GetParam(), first_seed, GetParam() == "interpreter" ? 16 : 5);
  EXPECT_THAT(agreement.differences, IsEmpty());
  for (const std::uint64_t total :
       {agreement.bytes_printed, agreement.traps, agreement.loads, agreement.edits, agreement.removals})
    EXPECT_GT(total, 0U);
}

INSTANTIATE_TEST_SUITE_P(Each, SblEnginesRecord, ::testing::ValuesIn(recording_engines()), name_for);

TEST(SblEdits, AfterALoadAMonsterGoesOnFromTheSameWaitOrSaysThatItRestarts) {
  const EditResults results = try_edits(0, 40);
  EXPECT_THAT(results.faults, IsEmpty());
  EXPECT_GT(results.total().share_kept(), 0.9);
  for (const char* edit : {"change a text", "add a variable and a state", "turn an if round"})
    EXPECT_EQ(results.tallies.at(edit).share_kept(), 1) << edit;
}

TEST(SblC, ItsOwnSquareRootAndDivisionGiveTheProcessorsBits) {
  const Scratch folder;
  folder.write("main.c", "#include <math.h>\n#include <string.h>\n#include \"sbl.h\"\n" +
                             read_file(source_root() / "compiler/backends/c/helpers.txt") + R"(
    static bool differ(float a, float b) { return !(a != a && b != b) && memcmp(&a, &b, sizeof a) != 0; }
    int main(void) {
      for (uint64_t bits = 0; bits <= UINT32_MAX; bits += bits % 0x800000 < 99 ? 1 : 1024 - bits % 1024 + bits / 1024 % 7) {
        volatile float x = float_of_bits((uint32_t)bits), zero = bits % 2 ? 0.0f : -0.0f;
        if (differ(float_square_root(x), sqrtf(x)) || differ(float_divide(x, zero), x / zero)) return 1;
      }
    })");
  folder.write("sbl.h", read_file(source_root() / "runtime/include/gfc/sbl.h"));
  const Finished run = folder.shell("cc -O2 main.c -lm && ./a.out");
  EXPECT_EQ(run.status, 0) << run.err;
}

INSTANTIATE_TEST_SUITE_P(Seeds, SblEngines, ::testing::ValuesIn(engines_held_to_the_interpreter()), name_for);

TEST(SblEngines, AgreeOnAProgramWhoseEventsMultiply) {
  const Agreement agreement = compare("jit", 41, 1);
  EXPECT_THAT(agreement.differences, IsEmpty());
  EXPECT_GT(agreement.lost_events, 0U);
}

}  // namespace
}  // namespace gfc::test
