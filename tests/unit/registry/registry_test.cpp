// tests/tally/tally.cpp registers a language, and touches no other file. Every command must then know it.

#include "registry/registry.h"

#include "testing.h"

namespace gfc::test {
namespace {

class SeventhLanguage : public ::testing::Test, public Scratch {
 protected:
  SeventhLanguage() { write("game/a.tally", "# gfc: test --times 2 => sum == 24\n3\n4\n5\n"); }

  Finished with_tally(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), GFC_WITH_TALLY);
    return run_process(arguments, path());
  }
};

TEST_F(SeventhLanguage, IsFoundAndCheckedWithTheOthers) {
  write("game/b.tally", "1\nmany\n");
  write("game/c.sba", "Idle: 1\n");
  EXPECT_EQ(with_tally({"check", "--format", "concise"}).out,
            "game/b.tally:2:1: error: `many` is not a number [tally/not-a-number]\n");
  EXPECT_EQ(with_tally({"check", "--list-files"}).out, "game/a.tally\ngame/b.tally\ngame/c.sba\n");
  EXPECT_EQ(gfc({"check", "--list-files"}).out, "game/c.sba\n");
}

TEST_F(SeventhLanguage, IsBuiltOverItsOwnOutputsOnly) {
  write("out/a.sum", "sum 0\n");
  EXPECT_EQ(with_tally({"build", "game", "-o", "out"}).status, 0);
  EXPECT_EQ(read("out/a.sum"), "sum 12\n");
  write("other/a.sum", "notes\n");
  EXPECT_EQ(with_tally({"build", "game", "-o", "other"}).status, 2);
  EXPECT_EQ(read("other/a.sum"), "notes\n");
}

TEST_F(SeventhLanguage, RunsWithItsOwnOptionsAndNoOthers) {
  write("b.sba", "Idle: 1\n");
  EXPECT_EQ(with_tally({"run", "game/a.tally", "--times", "3"}).out, "36\n");
  EXPECT_THAT(with_tally({"run", "--help"}).out, HasSubstr("tally: multiplies the sum"));
  EXPECT_EQ(with_tally({"run", "game/a.tally", "--seed", "3"}).err,
            "gfc: error: --seed is not for a .tally file, which takes --times\n");
  EXPECT_THAT(with_tally({"run", "b.sba", "--times", "3"}).err, HasSubstr("--times is not for a .sba file"));
  EXPECT_THAT(with_tally({"test", "game"}).out, HasSubstr("1 passed, 0 failed"));
}

TEST_F(SeventhLanguage, IsDumpedPreviewedAndStarted) {
  EXPECT_EQ(with_tally({"dump", "game/a.tally", "--as", "numbers"}).out, "[3,4,5]\n");
  EXPECT_THAT(with_tally({"preview", "game/a.tally", "-o", "-"}).out,
              ::testing::AllOf(::testing::StartsWith("<pre>"), ::testing::EndsWith(R"("view":{"sum":12}}</pre>)")));
  EXPECT_EQ(with_tally({"new", "tally", "fresh"}).status, 0);
  EXPECT_EQ(with_tally({"run", "fresh.tally"}).out, "3\n");
}

TEST(Registry, RefusesAnExtensionThatIsTaken) {
  EXPECT_THROW(registry::add(*registry::entries().front()), std::logic_error);
}

}  // namespace
}  // namespace gfc::test
