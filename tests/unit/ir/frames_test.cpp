// Waiting must not change what a program computes. Random programs are run with their waits and without, so that any
// value that a frame loses or overwrites shows as a difference.

#include <algorithm>
#include <random>

#include "ir/lower/layout.h"
#include "support/monsters.h"
#include "testing.h"

namespace gfc::test {
namespace {

/// Writes programs in which `WAIT` stands for a wait or for nothing. Branches touch only their own variables, and add
/// to a total, so their order does not matter.
class Generator {
 public:
  explicit Generator(std::uint32_t seed) : random_(seed) {}

  std::string program() {
    std::string members = "var total = 0\n";
    for (; actions_ < 3; ++actions_) {
      members += formatted("action a{}(p: int, q: int) -> int {{\nvar r = p\n{}return r + q\n}}\n", actions_,
                           block({{"r"}, {"p", "q", "r"}}, 2));
    }
    return monster(formatted("var r = 1\n{}print(r, total); stop", block({{"r"}, {"r"}}, 3)), members);
  }

 private:
  struct Scope {
    std::vector<std::string> writable;
    std::vector<std::string> readable;
  };

  std::uint32_t below(std::size_t bound) { return static_cast<std::uint32_t>(random_() % bound); }
  const std::string& pick(const std::vector<std::string>& names) { return names[below(names.size())]; }

  std::string expression(const Scope& scope, int depth) {
    if (depth == 0) return below(4) == 0 ? std::to_string(below(99)) : pick(scope.readable);
    const std::string left = expression(scope, depth - 1), right = expression(scope, depth - 1);
    if (actions_ > 0 && below(6) == 0) return formatted("a{}({}, {})", below(actions_), left, right);
    return formatted("({} {} {})", left, "+-*^"[below(4)], right);
  }

  std::string block(Scope scope, int depth) {
    std::string text;
    for (std::uint32_t count = 2 + below(3); count > 0; --count) text += statement(scope, depth) + '\n';
    const std::string value = expression(scope, 1);
    return text + formatted("{} += {}\n", pick(scope.writable), value);
  }

  std::string statement(Scope& scope, int depth) {
    const std::string name = formatted("v{}", ++names_), value = expression(scope, static_cast<int>(below(3)));
    Scope inner = scope;
    switch (below(depth == 0 ? 4 : 8)) {
      case 0: return "WAIT";
      case 1: return formatted("{0} = {0} * 3 + {1}", pick(scope.writable), value);
      case 2:
        scope.writable.push_back(name);
        scope.readable.push_back(name);
        return formatted("var {} = {}", name, value);
      case 3: scope.readable.push_back(name + "[1]"); return formatted("let {} = [7, {}]", name, value);
      case 4: {
        const std::string otherwise = block(scope, depth - 1);
        return formatted("if {} & 1 == 0 {{\n{}}} else {{\n{}}}", value, block(scope, depth - 1), otherwise);
      }
      case 5:
        inner.readable.push_back(name);
        return formatted("for {} in 0..({} & 3) {{\n{}}}", name, value, block(inner, depth - 1));
      case 6:
        return formatted("repeat 2 {{\nif {} & 3 == 0 {{ WAIT; continue }}\n{}}}", value, block(scope, depth - 1));
      default: {
        inner.writable = {name};
        inner.readable.push_back(name);
        const auto branch = [&] {
          return formatted("{{\nvar {0} = {1}\n{2}total += {0}\n}}", name, value, block(inner, depth - 1));
        };
        const std::string first = branch();
        return formatted("together {} and {}", first, branch());
      }
    }
  }

  std::mt19937 random_;
  std::uint32_t actions_ = 0;
  std::uint32_t names_ = 0;
};

class SblFrames : public ::testing::TestWithParam<std::uint32_t> {};

TEST_P(SblFrames, WaitsChangeNoValue) {
  const std::string program = Generator(GetParam()).program();
  const Ran without(replaced(program, "WAIT", ""), 1);
  const Ran with(replaced(program, "WAIT", "wait 1 + tick % 2"), 200'000);
  ASSERT_EQ(without.prints().size(), 1U) << program;
  EXPECT_EQ(with.prints(), without.prints()) << program;
}

INSTANTIATE_TEST_SUITE_P(Seeds, SblFrames, ::testing::Range(0U, 16U));

TEST(SblFrameSizes, CallsThatFollowEachOtherShareTheirBytes) {
  std::string actions = "action a0() { wait }\n";
  for (int i = 0; i < 30; ++i) actions += formatted("action a{0}() {{ a{1}(); a{1}() }}\n", i + 1, i);
  const Scratch folder;
  folder.write("m.sbl", actions + "monster M { start state s { let spare = 1; a30() } }");
  EXPECT_THAT(lines_of(folder.gfc({"check", "--format", "concise"}).out), ElementsAre(HasSubstr("[sbl/unused]")));
}

}  // namespace
}  // namespace gfc::test
