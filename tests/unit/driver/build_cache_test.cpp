// `gfc build` with its cache, as a user meets it.

#include "testing.h"

namespace gfc::test {
namespace {

class CachedBuild : public ::testing::Test, public Scratch {
 protected:
  void SetUp() override {
    write("ai/lib.sbl", "const step = 1\n");
    write("ai/rat.sbl",
          "use lib\nextern fn squeak()\nmonster Rat { var n = 1; var unused = 0\n"
          "start state go { n += step / n; squeak(); wait 1s } }\n");
  }

  /// With no cache of the tests' choosing, and a home folder of its own.
  Finished as_user(const std::string& command) const {
    return shell("unset GFC_NO_CACHE GFC_CACHE_DIR XDG_CACHE_HOME; export HOME=$PWD/home; " + command);
  }

  /// Requires the same outputs and the same words from a build with this cache as from one without.
  void expect_like_cold(const std::string& options = "", const std::string& cache = "cache") const {
    const auto build = [&](const std::string& how, const char* name) {
      return as_user(formatted("rm -rf out {2}; gfc build ai -o out {0} {1} && mv out {2}", options, how, name));
    };
    const Finished cached = build("--cache-dir " + cache, "cached"), cold = build("--no-cache -j 1", "cold");
    EXPECT_EQ(cached.status, 0) << cached.err;
    EXPECT_EQ(cached.out, cold.out);
    EXPECT_EQ(cached.err, cold.err);
    EXPECT_EQ(shell("diff -r cached cold").out, "") << options;
  }

  /// Storing an entry again would give it another inode.
  std::string entries() const { return shell("find cache -name 'llvmcache-*' -printf '%i %p\\n' | sort").out; }
};

TEST_F(CachedBuild, AWarmBuildStoresNothingAndWarnsAgain) {
  expect_like_cold();
  const std::string stored = entries();
  ASSERT_THAT(stored, Not(IsEmpty()));
  expect_like_cold();
  EXPECT_THAT(as_user("cp -r ai moved && gfc build moved -o out --cache-dir cache").err, HasSubstr("sbl/unused"));
  EXPECT_EQ(entries(), stored);
}

TEST_F(CachedBuild, FollowsModulesSettingsNamesAndOptions) {
  expect_like_cold();
  for (const char* change :
       {"echo 'const step = 2' > ai/lib.sbl", "echo 'sbl.tick_rate = 60' > gfc.toml",
        "echo 'sbl.prefix = \"game_\"' >> gfc.toml", "mv ai/rat.sbl ai/mouse.sbl", "sed -i '1i\\\\' ai/mouse.sbl"}) {
    ASSERT_EQ(shell(change).status, 0);
    expect_like_cold();
  }
  for (const char* options : {"--program", "--record", "-g", "--target aarch64", "--target wasm32", "--emit c"})
    expect_like_cold(options);
}

TEST_F(CachedBuild, SurvivesACacheThatIsDamagedOrCannotBeWritten) {
  for (const char* damage :
       {"truncate -s 60 \"$0\"", "printf x | dd of=\"$0\" bs=1 seek=200 conv=notrunc", "rm \"$0\"; mkdir \"$0\""}) {
    expect_like_cold();
    ASSERT_EQ(shell(formatted("find cache -type f -name 'llvmcache-*' | xargs -n 1 sh -c '{}'", damage)).status, 0);
  }
  expect_like_cold();
  write("a_file", "mine");
  expect_like_cold("", "a_file");
  EXPECT_EQ(read("a_file"), "mine");
}

TEST_F(CachedBuild, BuildsAtTheSameTimeShareOneEvenWhileItIsPruned) {
  const Finished finished = as_user(
      "gfc build ai -o cold --no-cache && for i in 1 2 3 4; do GFC_CACHE_SIZE=200K gfc build ai -o out$i & "
      "builds+=($!); done; for i in 1 2 3 4; do wait ${builds[i-1]} && diff -r cold out$i || exit 1; done");
  EXPECT_EQ(finished.status, 0) << finished.out << finished.err;
}

TEST_F(CachedBuild, LiesWhereTheOptionsOrTheEnvironmentSay) {
  const std::vector<std::pair<std::string, std::string>> places{
      {"$build", "./home/.cache/gfc/objects\n"},
      {"XDG_CACHE_HOME=$PWD/home/xdg $build", "./home/xdg/gfc/objects\n"},
      {"XDG_CACHE_HOME=relative GFC_NO_CACHE=0 $build", "./home/.cache/gfc/objects\n"},
      {"XDG_CACHE_HOME=$PWD/home/xdg GFC_CACHE_DIR='home/100% é' $build", "./home/100% é\n"},
      {"GFC_NO_CACHE=1 GFC_CACHE_DIR=home/a $build --cache-dir home/b", "./home/b\n"},
      {"GFC_NO_CACHE=1 GFC_CACHE_DIR=home/a $build", ""},
      {"$build --no-cache --cache-dir home/b", ""},
      {"GFC_CACHE_SIZE=1k $build", ""},
      {"HOME= $build", ""}};
  for (const auto& [command, place] : places) {
    const Finished finished =
        as_user(formatted("rm -rf home; build='gfc build ai -o out'; {} >&2 && "
                          "find . -name 'llvmcache-*' | sed 's|/./llvmcache.*||' | sort -u",
                          command));
    EXPECT_EQ(finished.status, 0) << command;
    EXPECT_EQ(finished.out, place) << command;
  }
}

TEST_F(CachedBuild, RefusesASizeThatMakesNoSense) {
  for (const char* size : {"500", "-1M", "0G", "M", "1.5G", "99999999999999999999G"}) {
    const Finished finished = as_user(formatted("GFC_CACHE_SIZE={} gfc build ai -o out", size));
    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(finished.err, HasSubstr(formatted("GFC_CACHE_SIZE is `{}`, but must be", size)));
  }
}

}  // namespace
}  // namespace gfc::test
