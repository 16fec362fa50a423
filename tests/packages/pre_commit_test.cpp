// The hooks of .pre-commit-hooks.yaml, run by pre-commit with the manual's configuration.

#include "installation.h"

namespace gfc::test {
namespace {

class PackagesPreCommit : public Installation {
 protected:
  std::string tools() const override { return "git pre-commit"; }

  void SetUp() override {
    Installation::SetUp();
    if (IsSkipped() || HasFailure()) return;
    write(".gitconfig", "[user]\nname = test\nemail = test@example.invalid\n");
    write("hooks/.pre-commit-hooks.yaml", read_file(source_root() / ".pre-commit-hooks.yaml"));
    const std::string revision =
        output_of("cd hooks; git init -q; git add .; git commit -qm hooks; git rev-parse HEAD");
    for (const Fenced& block : fenced_blocks(read_file(source_root() / "docs/installing.md"))) {
      if (block.file != ".pre-commit-config.yaml") continue;
      const std::string with_address = replaced(block.text, "ADDRESS", (path() / "hooks").string());
      write("game" / Path(block.file), replaced(with_address, "COMMIT", lines_of(revision).front()));
    }
    output_of("cd game; git init -q; pre-commit install");
  }

  Finished commit() const { return as_user(R"(cd game; git add -A; PATH="$GFC/bin:$PATH" git commit -m work)"); }
};

TEST_F(PackagesPreCommit, FormatsAndChecksOnlyGfcsOwnFiles) {
  const std::string broken = "monster   {";
  write("game/gfc.toml", "exclude = [\"old/**\"]\n");
  for (const char* other : {"old/rat.sbl", "rat.png.meta", "amplifier.net"}) write("game" / Path(other), broken);
  write("game/pack.sbl", "const   bite=3\n");
  write("game/wolf.sbl", "use pack\n\nmonster Wolf {\n  start state hunt { wait bite }\n}\n");

  EXPECT_THAT(commit().err, HasSubstr("files were modified by this hook"));
  EXPECT_EQ(read("game/pack.sbl"), "const bite = 3\n");
  const Finished formatted_commit = commit();
  EXPECT_EQ(formatted_commit.status, 0) << formatted_commit.err;
  EXPECT_EQ(read("game/old/rat.sbl"), broken);

  remove(path() / "game/pack.sbl");
  const Finished broken_commit = commit();
  EXPECT_NE(broken_commit.status, 0);
  EXPECT_THAT(broken_commit.err, HasSubstr("wolf.sbl:1:5"));
}

TEST_F(PackagesPreCommit, RunsBeforeACommitAndNotAfterACheckout) {
  write("game/wolf.sbl", "monster   {");
  const auto run_at = [&](const std::string& stage) {
    return as_user(R"(cd game; git add -A; PATH="$GFC/bin:$PATH" pre-commit run --hook-stage )" + stage);
  };
  EXPECT_THAT(run_at("commit").out, HasSubstr("wolf.sbl:1:"));
  const Finished after_checkout = run_at("post-checkout");
  EXPECT_EQ(after_checkout.status, 0) << after_checkout.err;
  EXPECT_THAT(after_checkout.out, Not(HasSubstr("gfc check")));
}

}  // namespace
}  // namespace gfc::test
