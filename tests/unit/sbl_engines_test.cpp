// The short form of `./x agree`.

#include <algorithm>
#include <cstdlib>

#include "agree/agreement.h"
#include "testing.h"

namespace gfc::test {
namespace {

class SblEngines : public ::testing::TestWithParam<std::string> {};

TEST_P(SblEngines, AgreeWithTheInterpreterOnGeneratedPrograms) {
  const std::string tool = missing_tool(GetParam());
  if (!tool.empty() && std::getenv("GFC_REQUIRE_TOOLS") == nullptr) GTEST_SKIP() << tool << " is not on PATH";
  const std::vector<std::string> engines = engine_names();
  const auto first_seed = static_cast<std::uint32_t>(100 * (std::ranges::find(engines, GetParam()) - engines.begin()));
  const Agreement agreement = compare(GetParam(), first_seed, GetParam() == "jit" ? 30 : 4);
  EXPECT_THAT(agreement.differences, IsEmpty());
  EXPECT_GT(agreement.changes_of_state, 0U);
}

INSTANTIATE_TEST_SUITE_P(Seeds, SblEngines, ::testing::ValuesIn(engine_names()), name_for);

}  // namespace
}  // namespace gfc::test
