#include "agree/small_monsters.h"

#include <map>
#include <random>
#include <vector>

#include "support/format.h"

namespace gfc::test {
namespace {

/// A capital letter after `$` stands for one of its rule's forms. The first few of each rule lead to no more of it.
struct SmallRule {
  std::size_t simple_forms;
  std::vector<std::string_view> forms;
};

const SmallRule& small_rule(char name) {
  static const std::map<char, SmallRule> grammar{
      {'I',
       {8,
        {"a",
         "b",
         "poke",
         "id",
         "pair.n",
         "7",
         "-3",
         "slots[a & 3]",
         "($I + $I)",
         "($I - $I)",
         "($I * $I)",
         "($I / ($I | 1))",
         "($I % ($I | 1))",
         "($I / 6)",
         "($I % 5)",
         "(($I | -2147483647 - 1) / (poke % 2 * 2 - 1))",
         "(100 / (poke + 19))",
         "($I ^ $I)",
         "($I << $I)",
         "($I >> $I)",
         "(-($I))",
         "int($F)",
         "int($B)",
         "min($I, $I)",
         "abs($I)",
         "tick",
         "random(0, 9)",
         "table[$I & 3]",
         "len(bag)",
         "grid[a & 1][b & 1]"}}},
      {'F',
       {6,
        {"f", "v.x", "pair.x", "0.5", "float(b)", "3000000000.0", "($F + $F)", "($F - $F)", "($F * $F)", "($F / $F)",
         "(-($F))", "sqrt($F)", "float($I)", "length(v)", "floor($F)"}}},
      {'B',
       {5,
        {"flag", "pair.lit", "bits[(a & 255) % 3]", "(poke > 40)", "(a % 3 == 0)", "($I < $I)", "($I != $I)",
         "($F < $F)", "($F >= $F)", "($F == $F)", "($F != $F)", "(not $B)", "($B and $B)", "($B or $B)",
         "($B == $B)"}}},
      {'A',
       {9,
        {"a = $I", "b += $I", "f = $F", "flag = $B", "slots[$I & 3] = $I", "bits[(b & 255) % 3] = $B",
         "v = v * 0.5 + vec($F, 1)", "pair = Pair(n = $I, lit = $B, x = f)", "grid[b & 1][a & 1] += 1",
         "if $B { $A } else { $A }", "for i in 0..(a & 3) { b += i }", "while b % 4 != 0 { b += 1 }",
         "if flag { let old = pair; pair = spare; spare = old }",
         "if len(bag) < 3 { bag.push($I) } else { bag.clear() }"}}},
      {'W',
       {7,
        {"wait", "wait 2", "wait a & 7", "wait (b & 3) * 150", "wait for nudge", "wait until poke > 60",
         "wait until tick % 9 == 0", "race { $W; $A } or { wait 5 }", "repeat 2 { $A; $W }", "if $B { $W }",
         "if poke == 99 { stop }"}}},
      {'G',
       {8,
        {"", "when poke > 80 { poke = 0; goto two }", "when poke < 0 { b += 1 }",
         "when tick > b + 40 { b = tick; goto one }", "when tick - 70 == (id & 31) { goto two }",
         "when tick + 2147483500 < 0 and flag { flag = false }", "when tick * 2 == 300 { a += 1 }",
         "when $B { goto one }"}}},
  };
  return grammar.at(name);
}

class SmallWriter {
 public:
  explicit SmallWriter(std::uint32_t seed) : random_(seed) {}

  std::string expand(std::string_view pattern, int depth = 0) {
    std::string text;
    for (std::size_t i = 0; i < pattern.size(); ++i) {
      if (pattern[i] != '$') {
        text += pattern[i];
        continue;
      }
      const SmallRule& rule = small_rule(pattern[++i]);
      text += expand(rule.forms[random_() % (depth < 2 ? rule.forms.size() : rule.simple_forms)], depth + 1);
    }
    return text;
  }

 private:
  std::mt19937 random_;
};

}  // namespace

std::string generate_small_monsters(std::uint32_t seed) {
  constexpr std::string_view variables = R"(
  var a = id * 31 - 90
  var b = id % 11
  var f = float(id % 7) - 3
  var flag = id % 2 == 0
  var bits: [bool; 3]
  var v = vec(1, 2)
  var slots = [4, 0, -9, 2]
  var grid: [[int; 2]; 2]
  var pair = Pair(n = id, lit = true, x = 2.5)
  var spare = Pair(n = 1, lit = false, x = 0)
  var bag: [int; ..3]
  on nudge(n: int) { a += n }
)";
  return SmallWriter(seed).expand(formatted(R"(
extern var poke: int
extern event nudge(n: int)
extern fn meddle()
struct Pair {{ n: int, lit: bool, x: float }}
const table = [3, 1, 4, 1]
monster A{0} {{{1}
  start state one {{ $G
    a += 1; $A; $A; $W }}
  state two {{ $A; goto one }}
}}
monster B{0} {{{1}
  $G
  start state one {{ $A; $W; goto two }}
  state two {{ $G
    let kept = $F; $W; f = kept; a += 1; wait; goto one }}
}}
monster C{0} {{{1}
  $G
  start state one {{ $A; $W; meddle(); goto two }}
  state two {{ $W; wait 30; goto one }}
}}
)",
                                            seed, variables));
}

}  // namespace gfc::test
