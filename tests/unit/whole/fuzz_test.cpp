// The fuzzer's targets, on what it has found, and on a few seeded mutations.

#include "fuzz/mutation.h"
#include "fuzz/targets.h"
#include "testing.h"

namespace gfc::test::fuzz {
namespace {

class Fuzz : public ::testing::TestWithParam<Target> {};

TEST_P(Fuzz, CorpusKeepsEveryPromise) {
  const Path corpus = source_root() / "tests/fuzz/corpus" / GetParam().name;
  const std::vector<std::string> names = files_under(corpus);
  EXPECT_FALSE(names.empty());
  for (const std::string& name : names) EXPECT_NO_THROW(GetParam().attempt(read_file(corpus / name))) << name;
}

TEST_P(Fuzz, MutatedSeedsKeepEveryPromise) {
  const Target& target = GetParam();
  const std::vector<std::string> seeds = target.seeds();
  ASSERT_FALSE(seeds.empty());
  std::mt19937 random(1);
  for (int rounds = target.is_text ? 100 : 2000; rounds > 0; --rounds) {
    const std::string& seed = seeds[random() % seeds.size()];
    const std::string input = target.is_text ? mutated_text(seed, random) : mutated_bytes(seed, random);
    ASSERT_NO_THROW(target.attempt(input)) << input;
  }
}

INSTANTIATE_TEST_SUITE_P(Each, Fuzz, ::testing::ValuesIn(all_targets().begin(), all_targets().end()),
                         [](const auto& test) { return std::string(test.param.name); });

}  // namespace
}  // namespace gfc::test::fuzz
