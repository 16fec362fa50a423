#include "debugger/evaluation/evaluation.h"

#include <cstring>
#include <random>

#include "engine/scenario.h"
#include "languages/sbl/language.h"
#include "support/analysed.h"
#include "support/text.h"
#include "testing.h"

namespace gfc::test {
namespace {

using debugger::EvaluatedValue;
using debugger::Expression;

/// A source's last monster after some ticks, with locals that the test supplies.
class LiveMonster : public debugger::LiveValues {
 public:
  explicit LiveMonster(const std::string& source, std::uint32_t ticks = 2)
      : analysed_("a.sbl", source),
        scenario_(engine::Scenario::of_cast(compiled(), cast(), 0, ticks)),
        session_(scenario_.start({engine::Engine::interpreter})) {
    while (session_->step()) {
    }
  }

  std::map<std::string, std::int32_t> locals;

  const sbl::Compiled& compiled() const { return sbl::compiled_of(analysed_.behaviour()); }
  const ir::Module& flat() const override { return session_->code().flat; }
  std::optional<Monster> self() const override { return find(1); }
  std::optional<Monster> find(sbl_entity entity) const override {
    const std::optional<engine::Session::Monster> found = session_->find(entity);
    if (!found) return std::nullopt;
    return Monster{found->base, &flat().monsters[session_->kind_of(*found)]};
  }
  const void* local(const sbl::Symbol& symbol) const override {
    const auto found = locals.find(std::string(symbol.name.text()));
    return found == locals.end() ? nullptr : &found->second;
  }

  /// At the statement that starts with this text, or else among the monster's members.
  debugger::EvaluationScope scope(std::string_view statement = {}) const {
    const Span whole = analysed_.behaviour().source().whole();
    const Span place = statement.empty() ? Span() : whole.of(whole.text().substr(whole.text().find(statement)));
    return {place, compiled().monsters().back().name};
  }

  EvaluatedValue evaluate(std::string_view text, std::string_view statement = {}) const {
    return Expression::compile(compiled(), scope(statement), text).evaluate(*this);
  }

  /// For a scalar. An error is given as its message, after "error: ".
  std::string operator()(std::string_view text, std::string_view statement = {}) const {
    try {
      return shown(evaluate(text, statement));
    } catch (const debugger::EvaluationError& error) {
      return formatted("error: {}", error.what());
    }
  }

  static std::string shown(const EvaluatedValue& value) {
    std::uint32_t bits = 0;
    std::memcpy(&bits, value.bytes.data(), std::min(sizeof bits, value.bytes.size()));
    if (value.type == ir::Type::boolean) return bits != 0 ? "true" : "false";
    if (value.type == ir::Type::real) return formatted("{}", std::bit_cast<float>(bits));
    const std::vector<std::string>& names = (*value.types)[value.type].names;
    return names.empty() ? std::to_string(static_cast<std::int32_t>(bits)) : names.at(bits);
  }

 private:
  engine::Cast cast() const {
    Disk disk;
    Diagnostics diagnostics;
    return engine::choose_cast(compiled(), {}, disk, diagnostics);
  }

  Analysed analysed_;
  engine::Scenario scenario_;
  std::unique_ptr<engine::Session> session_;
};

constexpr const char* hive = R"(
enum Mood { calm, cross }
struct Load { name: text, count: int = 1 }
const limit = 7
extern var health: int
event buzz()

fn triangle(n: int) -> int {
  var sum = 0
  for i in 0..n + 1 { sum += i }
  return sum
}
fn tidy(n: int) -> int {
  var result = n
  if n > 0 { defer { result *= 2 }; result += 1 }
  defer { result = 0 }
  return result
}

monster Bee {
  param queen: entity
  var pollen = 3
  start state fly { wait 100 }
}
monster Drone extends Bee {
  var naps = 4
  start state doze { wait 100 }
}

monster Queen {
  var food = 10
  var mood = Mood.cross
  var cry = "more"
  var stores: [Load; ..4] = [Load("wax"), Load("honey", 5)]
  var child: Bee = none
  var nobody: Bee = none

  start state settle {
    child = spawn Drone(queen = self)
    health = 9
    goto rule(6)
  }
  state rule(years: int) {
    let spare = food - years
    if spare > 0 {
      let food = 1 + spare
      wait food * 100
    }
    wait spare
  }

  fn share(bees: int) -> int { return food / bees }
  fn eat() -> int { food -= 1; return food }
  fn feast() -> int { return eat() }
  fn spin() -> int { var n = 0; while food > 0 { n += 1 }; return n }
  fn shout() -> int { print(cry); return 1 }
  fn call() -> int { send child.buzz(); return 1 }
  fn abdicate() -> int { goto settle }
  action rest() -> int { wait 1; return 1 }
}
)";

TEST(Evaluation, ReadsMembersAndCallsFunctions) {
  const LiveMonster queen(hive);
  for (const auto& [text, value] :
       std::map<std::string, std::string>{{"food * 2 + limit - health", "18"},
                                          {"food / 4.0", "2.5"},
                                          {"2s + tick + id", "52"},
                                          {"state", "rule"},
                                          {"mood", "cross"},
                                          {"if mood == Mood.calm { cry } else { \"never written\" }", "never written"},
                                          {"stores[len(stores) - 1].name", "honey"},
                                          {"Load(\"wax\") in stores and cry == \"more\"", "true"},
                                          {"length(vec(3, 0) + vec(0, 4))", "5"},
                                          {"[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, food][food]", "10"},
                                          {"triangle(food) + share(3)", "58"},
                                          {"tidy(3)", "8"},
                                          {"food +\n 1 // a comment", "11"}})
    EXPECT_EQ(queen(text), value) << text;
}

TEST(Evaluation, ReachesOtherMonsters) {
  const LiveMonster queen(hive);
  EXPECT_EQ(queen("child.pollen + (child as Drone).naps"), "7");
  EXPECT_EQ(queen("(child.queen as Queen).food"), "10");
  EXPECT_EQ(queen("child.state"), "doze");
  EXPECT_EQ(queen("child is Drone and not (self is Bee) and not (nobody is Bee)"), "true");
  EXPECT_THAT(queen("nobody.pollen"), HasSubstr("error: "));
}

TEST(Evaluation, SeesTheLocalsOfItsStatement) {
  LiveMonster queen(hive);
  queen.locals = {{"spare", 4}, {"food", 5}};
  EXPECT_EQ(queen("food * 100 + spare * 10 + years", "wait food"), "546");
  EXPECT_EQ(queen("food", "wait spare"), "10");
  EXPECT_THAT(queen("spare", "let spare"), HasSubstr("`spare`"));
  EXPECT_THAT(queen("years"), HasSubstr("`years`"));
  EXPECT_EQ(queen("n", "return sum"), "error: `n` has no value here");
  queen.locals["sum"] = 3;
  EXPECT_EQ(queen("sum + food", "return sum"), "13");
}

TEST(Evaluation, RefusesEveryEffect) {
  const LiveMonster queen(hive);
  for (const auto& [text, effect] : std::map<std::string, std::string>{{"feast()", "changes `food`"},
                                                                       {"self.food = 1", "assigns"},
                                                                       {"food += 1", "assigns"},
                                                                       {"stores.push(Load(\"a\"))", "changes `stores`"},
                                                                       {"random(0, 9)", "draws a random number"},
                                                                       {"shout()", "prints"},
                                                                       {"call()", "sends `buzz`"},
                                                                       {"abdicate()", "changes the monster's state"},
                                                                       {"rest()", "waits"},
                                                                       {"wait 1", "waits"},
                                                                       {"spawn Bee(queen = self)", "spawns"}})
    EXPECT_THAT(queen(text), ::testing::AllOf(HasSubstr(effect), HasSubstr("no effects"))) << text;
  EXPECT_EQ(queen("food"), "10");

  const LiveMonster rat("use arena\nmonster Rat { start state sit { } }");
  EXPECT_THAT(rat("position of self"), HasSubstr("calls the extern `position"));
}

TEST(Evaluation, ExplainsMistakesAndTraps) {
  const LiveMonster queen(hive);
  for (const auto& [text, why] : std::map<std::string, std::string>{{" ", "nothing to evaluate"},
                                                                    {"fod", "`fod`"},
                                                                    {"food +", "expected"},
                                                                    {"1) + (2", "error: "},
                                                                    {"food; food", "error: "},
                                                                    {"goto rule(years = 1)", "starts a statement"},
                                                                    {"share(0)", "zero, at a.sbl:52"},
                                                                    {"stores[food - 8]", "index"},
                                                                    {"spin()", "too many steps of work"},
                                                                    {std::string(10'000, '('), "error: "}})
    EXPECT_THAT(queen(text), ::testing::AllOf(::testing::StartsWith("error: "), HasSubstr(why))) << excerpt(text);
}

TEST(Evaluation, ConvertsConditionsAndNewValues) {
  const LiveMonster queen(hive);
  const auto stored = [&](std::string_view text, ir::Type type) {
    return LiveMonster::shown(Expression::new_value(queen.compiled(), queen.scope(), text, type).evaluate(queen));
  };
  EXPECT_TRUE(Expression::condition(queen.compiled(), queen.scope(), "food > 9").holds(queen));
  EXPECT_FALSE(Expression::condition(queen.compiled(), queen.scope(), "food > 10").holds(queen));
  EXPECT_THROW(Expression::condition(queen.compiled(), queen.scope(), "food"), debugger::EvaluationError);
  EXPECT_EQ(stored("food", ir::Type::real), "10");
  EXPECT_EQ(stored("\"wax\"", ir::Type::text), "wax");
  EXPECT_THROW(stored("0.5", ir::Type::integer), debugger::EvaluationError);
  EXPECT_THROW(stored("\"jelly\"", ir::Type::text), debugger::EvaluationError);
}

TEST(Evaluation, WritesLogMessages) {
  const LiveMonster queen(hive);
  const auto written = [&](std::string_view text) {
    return debugger::LogMessage(queen.compiled(), queen.scope(), text).write(queen, LiveMonster::shown);
  };
  EXPECT_EQ(written("it's {food} é {{{mood}}}"), "it's 10 é {cross}");
  EXPECT_EQ(written("{if food > 0 { \"}\" } else { cry }} \"{cry}"), "} \"more");
  EXPECT_THAT(written("a {1 / id} b"), ::testing::MatchesRegex("a <.*zero> b"));
  EXPECT_THROW(written("{food"), debugger::EvaluationError);
  EXPECT_THROW(written("{eat()}"), debugger::EvaluationError);
}

/// SBL that gives an int or a float, from the variables `a`, `b`, `x` and `items`.
std::string random_formula(std::mt19937& random, bool is_float, int depth) {
  // In a form, `I` stands for an int and `F` for a float.
  static const std::vector<std::string> ints{"a",
                                             "b",
                                             "7",
                                             "(I + I)",
                                             "(I - I)",
                                             "(I * I)",
                                             "(I / (I | 1))",
                                             "(I << I)",
                                             "(I >> I)",
                                             "(I ^ ~I)",
                                             "int(F)",
                                             "min(I, I)",
                                             "items[I & 3]",
                                             "(I % (I | 1))",
                                             "halved(I)",
                                             "int(I in items)",
                                             "(if F < F or I == I { I } else { I })"};
  static const std::vector<std::string> floats{
      "x",        "0.1",      "float(b)",    "(F + F)",      "(F * F)",           "(F / (abs(F) + 1))",    "sin(F)",
      "float(I)", "round(F)", "atan2(F, F)", "sqrt(abs(F))", "length(vec(F, F))", "normalize(vec(F, 1)).x"};
  constexpr std::size_t leaves = 3;
  const std::vector<std::string>& forms = is_float ? floats : ints;
  std::string formula;
  for (const char c : forms[random() % (depth == 0 ? leaves : forms.size())])
    formula += c == 'I' || c == 'F' ? random_formula(random, c == 'F', depth - 1) : std::string(1, c);
  return formula;
}

TEST(Evaluation, GivesTheBitsThatTheVirtualMachineDoes) {
  std::mt19937 random(1);
  std::vector<std::string> formulas;
  std::string members, statements;
  for (int i = 0; i < 100; ++i) {
    const bool is_float = i % 2 == 0;
    members += formatted("  var result{}: {}\n", i, is_float ? "float" : "int");
    statements += formatted("    result{} = {}\n", i, formulas.emplace_back(random_formula(random, is_float, 3)));
  }
  const LiveMonster sums(
      "fn halved(n: int) -> int { var rest = n; while abs(rest) > 9 { rest /= 2 }; return rest }\n"
      "monster Sums {\n  var a = random(-99999, 99999); var b = -3; var x = random(0.0, 9.0)\n"
      "  var items = [7, b, 0, a]\n" +
      members + "  start state add {\n" + statements + "  }\n}\n");
  for (std::size_t i = 0; i < formulas.size(); ++i)
    EXPECT_EQ(sums.evaluate(formulas[i]).bytes, sums.evaluate(formatted("result{}", i)).bytes) << formulas[i];
}

}  // namespace
}  // namespace gfc::test
