// That optimised code means the same is for agreement_test.cpp, where the C is written from code that is not.

#include <random>

#include "agree/crowds.h"
#include "ir/evaluate.h"
#include "ir/optimise/crowd.h"
#include "ir/optimise/optimise.h"
#include "ir/optimise/ranges.h"
#include "support/monsters.h"
#include "testing.h"

namespace gfc::test {
namespace {

using ir::Op;
using ir::Range;

std::string optimised_tick(const std::string& source) {
  const std::string text = Analysed("a.sbl", source).dump("optimised");
  const std::size_t start = text.find("fn M.tick");
  return text.substr(start, text.find("\n}", start) - start);
}

ir::CrowdPlan plan_for(const Analysed& analysed) {
  ir::Module module = ir::optimised(analysed.behaviour().flat());
  return ir::plan_crowds(module).back();
}

TEST(Optimiser, ARangeHoldsEveryValueThatItsOperandsCanGive) {
  std::mt19937 random(1);
  const auto any_value = [&]() -> std::int64_t {
    const auto near = static_cast<std::int64_t>(random() % 5);
    const std::array<std::int64_t, 5> kinds{near - 2, near * 20'000, INT32_MIN + near, INT32_MAX - near,
                                            static_cast<std::int32_t>(random())};
    return kinds.at(random() % kinds.size());
  };
  const auto around = [&](std::int64_t value) {
    return Range::only(value).joined(Range::only(random() % 3 == 0 ? value : any_value()));
  };
  const auto holds = [](Range range, std::int64_t value) { return range.low <= value && value <= range.high; };
  for (int trial = 0; trial < 100'000; ++trial) {
    const auto op = static_cast<Op>(random() % static_cast<std::uint32_t>(Op::select));
    const std::int64_t a = any_value(), b = any_value();
    if (b == 0 && (op == Op::divide || op == Op::remainder)) continue;
    Range first = around(a), second = around(b);
    const auto result = static_cast<std::int32_t>(
        ir::evaluate(op, ir::Type::integer, static_cast<std::uint32_t>(a), static_cast<std::uint32_t>(b)));
    ASSERT_TRUE(holds(range_of(op, first, second), result)) << a << ' ' << name_of(op) << ' ' << b;
    if (!is_comparison(op)) continue;
    narrow(op, result != 0, first, second);
    ASSERT_TRUE(holds(first, a) && holds(second, b)) << a << ' ' << name_of(op) << ' ' << b;
  }
}

TEST(Optimiser, CountsWorkOnlyWhereALoopMayNotWait) {
  const std::string members = "var n = 0; action rest() { wait 1 + random(0, 5) }; state other { rest(); goto main }";
  const auto tick_of = [&](const std::string& body) {
    return optimised_tick("monster M { " + members + "; start state main { " + body + " } }");
  };
  EXPECT_THAT(tick_of("while n < 9 { n += 1; rest() }; goto other"), Not(HasSubstr("%work")));
  EXPECT_THAT(tick_of("while n < 9 { n += 1; wait n }; goto other"), HasSubstr("%work"));
  EXPECT_THAT(tick_of("if n == 1 { goto main }; goto other"), HasSubstr("%work"));
}

TEST(Optimiser, ChecksADivisorOnlyIfItMayBeZeroOnceInlined) {
  const std::string members = "var n = 9; fn part(of whole: int) -> int { return n / whole }";
  EXPECT_THAT(optimised_tick(monster("n = part of 3", members)), AllOf(HasSubstr(", 3"), Not(HasSubstr("copy 4"))));
  EXPECT_THAT(optimised_tick(monster("n = part of n", members)), HasSubstr("copy 4")) << "SBL_TRAPPED";
}

TEST(Crowds, KeepTheirOrderIfATickCanCallTheHost) {
  const auto keeps_order = [](const std::string& body, const std::string& members = "") {
    const std::string externs = "extern fn shout()\nextern let wind: int\nextern event hurt()\n";
    return plan_for(Analysed("a.sbl", externs + monster("wait random(1, 9); " + body, members))).keeps_order();
  };
  EXPECT_FALSE(keeps_order(""));
  EXPECT_FALSE(keeps_order("", "on hurt { shout() }"));
  for (const char* body : {"shout()", "print(1)", "send self.hurt()", "wait wind"})
    EXPECT_TRUE(keeps_order(body)) << body;
  EXPECT_TRUE(keeps_order("", "when wind > 1 { stop }"));
}

TEST(Crowds, EndAsTheyWouldOneByOneWhateverTheirGuards) {
  for (const char* guards :
       {"", "when health > 90 { goto a }", "when health > 50 and n & 1 == 0 or tick == 7 { goto a }",
        "when 100 / (health - 7) == 1 { n += 1 }", "when chance(0.1) { interrupt a }"}) {
    const Analysed analysed("a.sbl", formatted(R"(extern var health: int
      extern event hurt(amount: int)
      monster M {{
        var n = id
        when health == 3 {{ goto dead }}
        on hurt(amount: int) {{ interrupt a }}
        action pace() {{ repeat random(1, 3) {{ n += 1; wait 3 }} }}
        state a {{ wait random(1, 9); goto b }}
        start state b {{ {}
          race {{ pace(); n *= 3; wait 2 }} or {{ wait random(1, 12); goto a }} }}
        final state dead {{ wait 4 }}
      }})",
                                               guards));
    const ir::CrowdPlan plan = plan_for(analysed);
    EXPECT_TRUE(plan.is_awake && plan.group) << guards;
    Agreement agreement;
    compare_crowd(analysed.behaviour().module(), 1, agreement);
    EXPECT_THAT(agreement.differences, IsEmpty()) << guards;
    EXPECT_GT(agreement.changes_of_state, 1'000U);
  }
}

}  // namespace
}  // namespace gfc::test
