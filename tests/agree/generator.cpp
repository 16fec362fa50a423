// Programs are filled in from patterns, in which `$` and a letter stands for an expression of that type.

#include "agree/generator.h"

#include <map>
#include <random>
#include <vector>

#include "support/format.h"

namespace gfc::test {
namespace {

using Patterns = std::vector<std::string_view>;

constexpr std::string_view declarations = R"(enum Mood { calm, wary, angry }
extern var health: int
extern var alert: bool
extern var mood: Mood
extern var rows: [[int; 80]; 2]
extern let target: entity
extern fn sense(kind: int, scale: float = 0.1, loud: bool = true) -> float
extern fn spot(of who: entity) -> vec
extern fn guess(line: text) -> Mood
extern fn reverse(all: [int; 4]) -> [int; 4]
extern action walk(to goal: vec) cancellable
extern action play(clip: text, speed: float) cancellable
extern action rest(amount: int)
extern event hurt(amount: int, hard: bool)
extern event heard(where: vec, how: Mood)
extern event ping()
)";

struct TypeForms {
  std::string_view name;
  Patterns constants;
  Patterns compounds;
};

// clang-format off
const std::map<char, TypeForms>& types() {
  static const std::map<char, TypeForms> table{
      {'i', {"int", {"0", "1", "2", "3", "7", "-1", "33", "1000003", "2147483647", "-2147483648", "0xF0F0F0F0", "0.2s"},
             {"($i + $i)", "($i - $i)", "($i * $i)", "($i / ($i | 1))", "($i % ($i | 1))", "($i << $i)", "($i >> $i)",
              "($i & $i)", "($i ^ $i)", "(-($i))", "(~$i)", "int($f)", "int($b)", "int($m)", "abs($i)", "min($i, $i)",
              "clamp($i, $i, $i)", "random($i, $i)", "random(0, 9)", "$a[$i & 3]", "$g[$i & 1][$i & 1]", "tick", "id",
              "$G[$i & 1][$i & 63]"}}},
      {'f', {"float", {"0.0", "-0.0", "0.1", "1.5", "-7.25", "90.0", "16777217.0", "3e38", "1e-20", "3e-39", "(0.0 / 0.0)"},
             {"($f + $f)", "($f - $f)", "($f * $f)", "($f / $f)", "($f * $f + $f)", "($i * $f)", "(-$f)", "float($i)",
              "sqrt($f)", "floor($f)", "sin($f)", "cos($f)", "atan2($f, $f)", "abs($f)", "max($f, $f)", "length($v)",
              "dot($v, $v)", "$v.y", "$F[$i & 1]", "sense($i)", "sense($i, $f, $b)"}}},
      {'b', {"bool", {"true", "false"},
             {"($i < $i)", "($i == $i)", "($i >= $i)", "($i & 3 == 1)", "($f <= $f)", "($f != $f)", "($f > $i)", "(not $b)",
              "($b and $b)", "($b or $b)", "($b == $b)", "($m != $m)", "($t == $t)", "($v == $v)", "($e == $e)",
              "chance(0.4)", "chance($f)", "$B[$i & 3]", "(tick % 5 == 2)"}}},
      {'v', {"vec", {"vec(0, 0)", "vec(3, -4.5)", "vec(1.0 / 0.0, 0.3)"},
             {"vec($f, $f)", "($v + $v)", "($v * $f)", "($v / $i)", "(-$v)", "normalize($v)", "(spot of $e)", "$V[$i & 1]"}}},
      {'m', {"Mood", {"Mood.calm", "Mood.wary", "Mood.angry"}, {"guess($t)", "[$m, $m][$i & 1]"}}},
      {'t', {"text", {R"("")", R"("run")", R"("é \"?\?/ */\n")"}, {"[$t, $t][$i & 1]"}}},
      {'e', {"entity", {"none"}, {"target", "self"}}},
      {'a', {"[int; 4]", {"[1, -2, 3, 0]"}, {"[$i, $i, 5, $i]", "reverse($a)"}}},
      {'g', {"[[int; 2]; 3]", {"[[1, 2], [3, 4], [5, 6]]"}, {"[[$i, 0], [1, $i], $g[2]]"}}},
      {'F', {"[float; 2]", {"[0.1, -1.0 / 0.0]", "[0.7, 2.0]"}, {"[$f, $f]"}}},
      {'B', {"[bool; 5]", {"[true, false, false, true, true]"}, {"[$b, true, $b, false, $b]"}}},
      {'V', {"[vec; 2]", {"[vec(1, 2), vec(0.3, 0)]"}, {"[$v, $v]"}}},
      // Too large for LLVM to copy or zero without calling the C library.
      {'R', {"[int; 80]", {"ramp"}, {"$G[$i & 1]"}}},
      {'G', {"[[int; 80]; 2]", {"ramps"}, {"[$R, $R]"}}}};
  return table;
}

/// By the type of the variable that they follow.
const std::map<char, Patterns>& assignments() {
  static const std::map<char, Patterns> table{
      {'i', {" += $i", " -= $i", " *= $i", " ^= $i", " |= $i", " %= $i | 1"}}, {'f', {" += $f", " *= $f", " /= $f"}},
      {'v', {" += $v", ".x = $f"}}, {'a', {"[$i & 3] = $i", "[$i & 3] += $i"}}, {'g', {"[1][$i & 1] = $i", "[0] = $g[2]"}},
      {'F', {"[$i & 1] -= $f"}}, {'B', {"[$i & 3] = $b"}}, {'V', {"[$i & 1].y = $f", "[0] = $v"}},
      {'R', {"[$i & 63] = $i"}}, {'G', {"[$i & 1] = $R", "[$i & 1][$i & 63] = $i", "[$i & 1] = rows[$i & 1]"}}};
  return table;
}
// clang-format on

std::string large_constants() {
  std::string rising, falling;
  for (int i = 0; i < 80; ++i) {
    rising += formatted("{}, ", i);
    falling += formatted("{}, ", 999 - i);
  }
  return formatted("const ramp = [{}]\nconst ramps = [ramp, [{}]]\n", rising, falling);
}

class Generator {
 public:
  explicit Generator(std::uint32_t seed) : seed_(seed), random_(seed) {}

  std::string program() {
    Context shared{
        .variables = {{"health", 'i', true}, {"alert", 'b', true}, {"mood", 'm', true}, {"rows", 'G', true}}};
    std::string text(declarations);
    text += large_constants();
    text += function(shared, one_in(2));
    const bool has_parent = one_in(4);
    text += formatted("monster {}{} {{\nconst k = 3\n", has_parent ? 'B' : 'M', seed_);
    shared.is_in_monster = true;
    shared.variables.push_back({"k", 'i'});
    for (std::uint32_t count = 1 + below(4); count > 0; --count) {
      const char type = any_type();
      shared.variables.push_back({fresh_name(), type, true});
      text += formatted("var {}: {}", shared.variables.back().name, types().at(type).name);
      text +=
          one_in(3) ? "\n" : formatted(" = {}\n", type == 'i' ? "id + random(0, 9)" : pick(types().at(type).constants));
    }
    for (std::uint32_t count = below(3); count > 0; --count) text += function(shared, !one_in(3));
    text += reactions(shared, 2);
    for (std::uint32_t i = 0; i < states; ++i) text += state(shared, i, "");
    if (!has_parent) return text + "}\n";
    text += formatted("}}\nmonster M{0} extends B{0} {{\nconst k = super() + 1\n", seed_);
    text += reactions(shared, 2);
    return text + state(shared, below(states), "super()\n") + "}\n";
  }

 private:
  /// The last is final.
  static constexpr std::uint32_t states = 4;

  struct Variable {
    std::string name;
    char type;
    bool is_mutable = false;
  };
  struct Function {
    std::string call;
    char result;
    bool can_wait;
  };
  struct Context {
    std::vector<Variable> variables;
    bool is_in_monster = false, can_wait = false, can_interrupt = false, can_break = false, can_return = true;
    /// 0 for none.
    char result = 0;
  };

  std::uint32_t below(std::size_t bound) { return static_cast<std::uint32_t>(random_() % bound); }
  bool one_in(std::uint32_t count) { return below(count) == 0; }
  std::string_view pick(const Patterns& patterns) { return patterns[below(patterns.size())]; }
  std::string fresh_name() { return formatted("n{}", ++names_); }

  char any_type() {
    constexpr std::string_view weighted = "iiiifffbbvvmteagFBVRG";
    return weighted[below(weighted.size())];
  }

  std::string fill(std::string_view pattern, const Context& context, int depth) {
    std::string text;
    for (std::size_t i = 0; i < pattern.size(); ++i)
      text += pattern[i] == '$' ? expression(pattern[++i], context, depth) : std::string(1, pattern[i]);
    return text;
  }

  const Variable* any_variable(const Context& context, const auto& fits) {
    const Variable* chosen = nullptr;
    std::uint32_t seen = 0;
    for (const Variable& variable : context.variables) chosen = fits(variable) && one_in(++seen) ? &variable : chosen;
    return chosen;
  }

  std::string expression(char type, const Context& context, int depth) {
    if (depth <= 0 || one_in(4)) {
      const Variable* variable = any_variable(context, [&](const Variable& each) { return each.type == type; });
      return variable != nullptr && !one_in(4) ? variable->name : std::string(pick(types().at(type).constants));
    }
    for (const Function& function : functions_) {
      if (function.result == type && (context.can_wait || !function.can_wait) && one_in(4))
        return fill(function.call, context, depth - 1);
    }
    if (type == 'i' && one_in(150)) return fill(pick({"(9 / ($i & 3))", "$a[$i % 5]"}), context, depth - 1);
    if (type == 'b' && context.can_wait && one_in(10)) return fill("(walk to $v)", context, depth - 1);
    if (type == 'b' && context.is_in_monster && one_in(20)) return formatted("(state == s{})", below(states));
    return fill(pick(types().at(type).compounds), context, depth - 1);
  }

  std::string function(Context context, bool can_wait) {
    const std::string name = fresh_name();
    Function made{name + '(', one_in(4) ? '\0' : any_type(), can_wait};
    std::string text = (can_wait ? "action " : "fn ") + made.call;
    for (std::uint32_t count = below(3); count > 0; --count) {
      const Variable& parameter = context.variables.emplace_back(Variable{fresh_name(), any_type()});
      text += formatted("{}: {}, ", parameter.name, types().at(parameter.type).name);
      made.call += formatted("${}, ", parameter.type);
    }
    made.call += ')';
    context.can_wait = can_wait;
    context.result = made.result;
    text += made.result != 0 ? formatted(") -> {} {{\n", types().at(made.result).name) : ") {\n";
    text += statements(context, 1);
    if (made.result != 0) text += "return " + expression(made.result, context, 2) + '\n';
    functions_.push_back(made);
    return text + "}\n";
  }

  /// Each guard and handler is there one time in `rarity`.
  std::string reactions(Context context, std::uint32_t rarity) {
    static const std::vector<std::pair<std::string_view, std::vector<Variable>>> handlers{
        {"on hurt(amount: int, hard: bool)", {{"amount", 'i'}, {"hard", 'b'}}},
        {"on heard(where: vec, how: Mood)", {{"where", 'v'}, {"how", 'm'}}},
        {"on ping", {}}};
    context.can_interrupt = true;
    const auto body = [&](Context inside) {
      const std::string first = one_in(2) ? statement(inside, 0) : "";
      return formatted(" {{\n{}\n{}\n}}\n", first, one_in(4) ? "" : change_of_state(inside));
    };
    std::string text;
    if (one_in(rarity)) {
      text += fill(pick({"when tick % 7 == 3", "when health > 80", "when chance(0.1) and $b", "when health > 60 and $b",
                         "when health < -15 or alert and tick % 9 == 4"}),
                   context, 1);
      text += body(context);
    }
    for (const auto& [heading, parameters] : handlers) {
      Context inside = context;
      inside.variables.insert(inside.variables.end(), parameters.begin(), parameters.end());
      if (one_in(rarity)) text.append(heading).append(body(inside));
    }
    return text;
  }

  std::string state(Context context, std::uint32_t index, std::string_view first) {
    std::string text = formatted("{}state s{} {{\n",
                                 index == 0            ? "start "
                                 : index + 1 == states ? "final "
                                                       : "",
                                 index);
    text.append(reactions(context, 6)).append(first);
    context.can_wait = true;
    text += statements(context, index + 1 == states ? 1 : 2);
    return text + (one_in(2) && index + 1 < states ? change_of_state(context) : "") + "\n}\n";
  }

  std::string change_of_state(const Context& context) {
    if (one_in(40)) return "stop";
    if (context.can_interrupt && one_in(2)) return formatted("interrupt s{}", below(states - 1));
    // Without a wait, most would only go round until they trap.
    const char* pause = context.can_wait && !one_in(30) ? "wait; " : "";
    return formatted("{}goto s{}", pause, below(one_in(5) ? states : states - 1));
  }

  std::string statements(Context& context, int depth) {
    std::string text;
    for (std::uint32_t count = 1 + below(depth > 0 ? 3 : 2); count > 0; --count)
      text += statement(context, depth) + '\n';
    return text;
  }

  std::string block(Context context, int depth) { return "{\n" + statements(context, depth - 1) + '}'; }

  std::string statement(Context& context, int depth) {
    if (depth > 0 && !one_in(3)) return compound(context, depth);
    if (context.can_wait && one_in(3))
      return fill(pick({"wait", "wait $i & 3", "wait 2", "wait until chance(0.3) or $b", "walk to $v", "play($t, $f)",
                        "rest($i)"}),
                  context, 1);
    switch (below(8)) {
      case 0:
      case 1: {
        const Variable variable{fresh_name(), any_type(), !one_in(3)};
        const std::string value = expression(variable.type, context, 2);
        context.variables.push_back(variable);
        return formatted("{} {} = {}", variable.is_mutable ? "var" : "let", variable.name, value);
      }
      case 2: return fill(formatted("print(${}, $f, $i)", any_type()), context, 1);
      case 3: return one_in(2) || functions_.empty() ? send(context) : call(context);
      case 4: return exit(context);
      default: return assignment(context);
    }
  }

  std::string send(const Context& context) {
    return fill(pick({"send self.ping()", "send target.hurt($i, $b)", "send self.heard($v, $m)"}), context, 1);
  }

  std::string call(const Context& context) {
    const Function& function = functions_[below(functions_.size())];
    return context.can_wait || !function.can_wait ? fill(function.call, context, 1) : "print()";
  }

  std::string exit(const Context& context) {
    const std::string condition = fill("if chance(0.3) and $b { ", context, 1);
    if (context.can_break && !one_in(3)) return condition + (one_in(2) ? "break }" : "continue }");
    if (context.is_in_monster && one_in(2)) return condition + change_of_state(context) + " }";
    if (!context.can_return) return "print(tick)";
    return condition + "return " + (context.result != 0 ? expression(context.result, context, 1) : "") + " }";
  }

  std::string assignment(const Context& context) {
    const Variable& variable = *any_variable(context, [](const Variable& each) { return each.is_mutable; });
    if (one_in(3) || !assignments().contains(variable.type))
      return variable.name + " = " + expression(variable.type, context, 2);
    return variable.name + fill(pick(assignments().at(variable.type)), context, 2);
  }

  /// In these patterns, `@` stands for a block.
  std::string compound(const Context& context, int depth) {
    Context inside = context;
    std::string pattern;
    if (context.can_wait && one_in(3)) {
      inside.can_break = inside.can_return = false;
      pattern = pick({"race @ or @", "together @ and @", "race @ or @ or { wait 3 }"});
    } else if (one_in(3)) {
      inside.can_break = true;
      const std::string counter = fresh_name();
      pattern =
          one_in(2)
              ? formatted("for {} in ($i & 1)..($i & 3) @", counter)
              : std::string(pick({"repeat $i & 3 @", "while chance(0.6) @", one_in(30) ? "loop @" : "repeat 2 @"}));
      if (pattern.starts_with("for")) inside.variables.push_back({counter, 'i'});
    } else {
      pattern = pick({"if $b @", "if $b @ else @", "if $b @ else if $b @", "match $i & 3 { 0 => @; 2 => @; _ => { } }",
                      "match $m { Mood.calm => @; Mood.wary => { }; Mood.angry => @ }", "choose { $f => @; 2 => @ }"});
    }
    std::string text;
    for (std::size_t at = 0, next = 0; at < pattern.size(); at = next + 1) {
      next = std::min(pattern.find('@', at), pattern.size());
      text += fill(std::string_view(pattern).substr(at, next - at), context, 1);
      if (next < pattern.size()) text += block(inside, depth);
    }
    return text;
  }

  std::uint32_t seed_;
  std::mt19937 random_;
  std::vector<Function> functions_;
  std::uint32_t names_ = 0;
};

}  // namespace

std::string generate_program(std::uint32_t seed) { return Generator(seed).program(); }

}  // namespace gfc::test
