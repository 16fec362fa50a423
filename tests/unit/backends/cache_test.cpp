// The build cache's folder, and what compiling keeps in it.

#include "backends/llvm/cache.h"

#include <fcntl.h>
#include <random>
#include <sys/stat.h>

#include "agree/generator.h"
#include "backends/llvm/native.h"
#include "ir/lower/flatten.h"
#include "support/analysed.h"
#include "testing.h"

namespace gfc::test {
namespace {

class BuildCache : public ::testing::Test, public Scratch {
 protected:
  static constexpr std::uint64_t room = 16'000'000;

  std::vector<std::string> entries() const {
    std::vector<std::string> names = files_under(path());
    std::erase_if(names, [](const std::string& name) { return name.ends_with(".timestamp"); });
    return names;
  }

  /// Compiles `a.sbl`, requires the same bytes as without a cache, and gives how many entries that has added.
  std::size_t misses_for(const Sources& sources, const std::string& target = "host",
                         ir::DebugInfo debug_info = ir::DebugInfo::none) {
    const Analysed analysed("a.sbl", sources);
    const ir::Module flat = ir::flatten(analysed.behaviour().program().value());
    const std::size_t before = entries().size();
    EXPECT_TRUE(codegen::compile(flat, codegen::Form::object, target, debug_info, {3, &cache}) ==
                codegen::compile(flat, codegen::Form::object, target, debug_info));
    return entries().size() - before;
  }
  std::size_t misses_for(const std::string& source) { return misses_for(Sources{{"a.sbl", source}}); }

  codegen::Cache cache{path(), room, "one gfc"};
};

/// It has traps and texts, and is heavy enough to have a piece to itself.
std::string kind_named(const std::string& name, const std::string& first_lines = "") {
  return formatted("monster {0} {{\nvar n = 1\nstart state go {{\n{1}{2}}}\n}}\n", name, first_lines,
                   expanded(formatted("«16 × n += ‹n›00 / n; wait 2⏎»print(\"{}\")\n", name)));
}

TEST_F(BuildCache, GivesBackWhatWasStoredUnderTheSameInputsAndCompiler) {
  cache.store(cache.key_for({"ab", "c"}), "bytes");
  EXPECT_EQ(cache.find(cache.key_for({"ab", "c"})), "bytes");
  EXPECT_EQ(cache.find(cache.key_for({"a", "bc"})), std::nullopt);
  const codegen::Cache same(path(), room, "one gfc"), other(path(), room, "another gfc");
  EXPECT_EQ(same.find(same.key_for({"ab", "c"})), "bytes");
  EXPECT_EQ(other.find(other.key_for({"ab", "c"})), std::nullopt);
}

TEST_F(BuildCache, AnyDamageToAnEntryIsAMissThatTheNextStoreMends) {
  const codegen::Cache::Key key = cache.key_for({"key"});
  cache.store(key, "bytes");
  const std::string name = entries().at(0), whole = read(name);
  for (std::size_t at = 0; at < whole.size(); ++at) {
    write(name, whole.substr(0, at));
    EXPECT_EQ(cache.find(key), std::nullopt) << "cut at " << at;
    write(name, std::string(whole).replace(at, 1, 1, static_cast<char>(whole[at] ^ 1)));
    EXPECT_EQ(cache.find(key), std::nullopt) << "flipped at " << at;
  }
  write(name, codegen::Cache::entry_for(cache.key_for({"another key"}), "bytes"));
  EXPECT_EQ(cache.find(key), std::nullopt);
  remove(path() / name);
  ASSERT_EQ(mkfifo((path() / name).c_str(), 0600), 0);
  EXPECT_EQ(cache.find(key), std::nullopt);
  cache.store(key, "bytes");
  EXPECT_EQ(cache.find(key), "bytes");
}

TEST_F(BuildCache, PruningKeepsItWithinItsSizeAndSparesWhatWasUsedLast) {
  constexpr std::uint64_t small_room = 64'000;
  codegen::Cache small(path(), small_room, "one gfc");
  const auto key_of = [&](int number) { return small.key_for({std::to_string(number)}); };
  for (int number = 0; number < 200; ++number) small.store(key_of(number), std::string(1'000, 'x'));
  const timespec an_hour_ago{std::time(nullptr) - 3'600, 0};
  for (const std::string& name : entries())
    ASSERT_EQ(utimensat(AT_FDCWD, (path() / name).c_str(), std::array{an_hour_ago, an_hour_ago}.data(), 0), 0);
  ASSERT_TRUE(small.find(key_of(0)));
  write("0/notes.txt", "not gfc's");

  small.prune();
  std::uint64_t bytes = 0;
  for (const std::string& name : entries()) bytes += read(name).size();
  EXPECT_LE(bytes, small_room);
  EXPECT_GT(bytes, small_room / 2);
  EXPECT_TRUE(small.find(key_of(0)));
  EXPECT_EQ(read("0/notes.txt"), "not gfc's");
}

TEST_F(BuildCache, AnEditOfOneKindCompilesOnlyThatKindAgain) {
  const std::string first = kind_named("A"), last = kind_named("C");
  EXPECT_EQ(misses_for(first + kind_named("B") + last), 3U);
  EXPECT_EQ(misses_for("// Every line moves.\n" + first + kind_named("B") + last), 0U);
  EXPECT_EQ(misses_for(first + kind_named("B", "n %= n + 1; print(\"A new trap, and a new text\")\n") + last), 1U);
  EXPECT_EQ(misses_for(first + "enum Mood { calm }\n" + kind_named("New", "print(Mood.calm, [1, 2])\n") + last), 1U);
}

TEST_F(BuildCache, AnEditOfAModuleCompilesTheKindsWhoseCodeItChanges) {
  const std::string kinds = "use lib\n" + kind_named("A", "n += step\n") + kind_named("B", "n += leap\n");
  EXPECT_EQ(misses_for({{"a.sbl", kinds}, {"lib.sbl", "const step = 1\nconst leap = 2\n"}}), 2U);
  EXPECT_EQ(misses_for({{"a.sbl", kinds}, {"lib.sbl", "const step = 1\nconst leap = 3\n"}}), 1U);
}

TEST_F(BuildCache, EachTargetAndDebugInformationHaveEntriesOfTheirOwn) {
  const Sources sources{{"a.sbl", "monster A { var n = 1; start state go { n += 7 / n } }"}};
  for (const char* target : {"host", "aarch64", "wasm32", "x86_64-pc-windows-msvc"}) {
    EXPECT_EQ(misses_for(sources, target), 1U) << target;
    EXPECT_EQ(misses_for(sources, target), 0U) << target;
    // Each time the source is in another folder, which debug information names.
    for (int time = 0; time < 2; ++time) EXPECT_EQ(misses_for(sources, target, ir::DebugInfo::lines), 1U) << target;
  }
}

TEST_F(BuildCache, GivesTheBytesOfAColdBuildAfterRandomEditsOfGeneratedPrograms) {
  std::mt19937 random(1);
  std::size_t misses = 0;
  for (std::uint32_t seed = 1; seed <= 2; ++seed) {
    Sources sources{{"a.sbl", generate_program(seed)}, {"gfc.toml", std::string(generated_settings)}};
    misses_for(sources);
    for (int edits = 0; edits < 3;) {
      Sources edited = sources;
      char& digit = edited["a.sbl"][random() % sources["a.sbl"].size()];
      if (digit < '1' || digit > '8') continue;
      ++digit;
      try {
        const Analysed valid("a.sbl", edited);
      } catch (const std::exception&) {
        continue;
      }
      misses += misses_for(sources = edited);
      ++edits;
    }
  }
  EXPECT_GT(misses, 0U);
}

}  // namespace
}  // namespace gfc::test
