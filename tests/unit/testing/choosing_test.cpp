// `gfc test --list` and `--only`, with which an editor finds tests and runs one.

#include <nlohmann/json.hpp>

#include "testing.h"

namespace gfc::test {
namespace {

class ChoosingTests : public ::testing::Test, public Scratch {
 protected:
  void SetUp() override {
    write("a.sbl", "test \"same\" { expect false }\n\ntest \"same\" { }\ntest \"same too\" { }\n");
    write("b:c.sba", "Idle: 1\n  # gfc: test => duration > 0\n# gfc: test nonsense\n");
  }
};

TEST_F(ChoosingTests, AListHasEveryTestAndExpectationAndRunsNone) {
  const Finished run = gfc({"test", "--list"});
  EXPECT_EQ(run.status, 0);
  EXPECT_EQ(run.out, "a.sbl:1: same\na.sbl:3: same\na.sbl:4: same too\nb:c.sba:2: duration > 0\nb:c.sba:3: nonsense\n");
  EXPECT_EQ(nlohmann::json::parse(
                gfc({"test", "--list", "--format", "json", "--only", "a.sbl:4", "--only", "b:c.sba:2"}).out),
            nlohmann::json::parse(R"({"version": 1, "errors": [], "tests": [
    {"name": "same too", "kind": "test", "file": "a.sbl", "line": 4, "column": 6, "end_line": 4, "end_column": 16},
    {"name": "duration > 0", "kind": "expectation", "file": "b:c.sba", "line": 2, "column": 5, "end_line": 2, "end_column": 30}]})"));
  EXPECT_EQ(gfc({"test", "--list", "--format", "junit"}).status, 2);
}

TEST_F(ChoosingTests, AListCanBeEmptyAndCanComeFromUnsavedText) {
  const Finished empty = shell(R"(echo '{"a.sbl": ""}' | gfc test a.sbl --list --unsaved)");
  EXPECT_EQ(empty.status, 0);
  EXPECT_EQ(empty.out, "");
  EXPECT_EQ(shell(R"(echo '{"a.sbl": "test \"new\" { }"}' | gfc test a.sbl --list --unsaved)").out, "a.sbl:1: new\n");
}

TEST_F(ChoosingTests, APlacePicksOneOfSeveralNamesakes) {
  EXPECT_EQ(gfc({"test", "--only", "a.sbl:3"}).out, "ok     a.sbl: same\n1 test: 1 passed, 0 failed\n");
  EXPECT_EQ(gfc({"test", "--only", "a.sbl:1"}).status, 1);
  EXPECT_EQ(gfc({"test", "--only", "b:c.sba:2", "b:c.sba"}).status, 0);
}

TEST_F(ChoosingTests, APlaceWithoutATestIsRefusedUnlessItsFileHasErrors) {
  EXPECT_THAT(gfc({"test", "--only", "a.sbl:2"}).err, HasSubstr("no test starts at `a.sbl:2`"));
  for (const char* place : {"a.sbl:2", "a.sbl", "a.sbl:", "a.sbl:x", ":1", "gone.sbl:1"})
    EXPECT_EQ(gfc({"test", "--only", place}).status, 2) << place;
  write("a.sbl", "test \"broken\" { expect }");
  EXPECT_EQ(gfc({"test", "--only", "a.sbl:1"}).status, 1);
}

}  // namespace
}  // namespace gfc::test
