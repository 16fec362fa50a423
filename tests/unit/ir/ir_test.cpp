#include "ir/printing.h"
#include "ir/verify.h"
#include "support/monsters.h"
#include "testing.h"

namespace gfc::test {
namespace {

using ir::Op;
using ir::Operand;

/// Its one function is: b0: %1 = add %n.0, 1; return %1.
ir::Module small_module() {
  const ir::Operand n{Operand::Kind::local, ir::Type::integer, 0}, sum{Operand::Kind::local, ir::Type::integer, 1};
  ir::Module module;
  module.functions.push_back({"next",
                              {},
                              ir::Type::integer,
                              1,
                              {{n.type, "n"}, {sum.type}},
                              {{{Op::add, sum, {n, Operand::integer(1)}}, {Op::return_, {}, {sum}}}}});
  return module;
}

std::vector<std::string> faults_after(const std::function<void(ir::Block&, ir::Module&)>& damage) {
  ir::Module module = small_module();
  damage(module.functions[0].blocks[0], module);
  return ir::verify(module);
}

TEST(Ir, HasATextForm) {
  EXPECT_EQ(ir::to_text(small_module()), "fn next(%n.0: int) -> int {\nb0:\n  %1: int = add %n.0, 1\n  return %1\n}\n");
}

TEST(Ir, TheVerifierFindsEachKindOfFault) {
  const auto one = [](const char* words) { return ElementsAre(HasSubstr(words)); };
  EXPECT_THAT(ir::verify(small_module()), IsEmpty());
  EXPECT_THAT(faults_after([](ir::Block& b, auto&) { b[0].operands[1] = Operand::real(1); }), one("do not fit"));
  EXPECT_THAT(faults_after([](ir::Block& b, auto&) { b[0].operands[0].bits = 9; }), one("does not exist"));
  EXPECT_THAT(faults_after([](ir::Block& b, auto&) { b[1].operands.clear(); }), one("do not fit"));
  EXPECT_THAT(faults_after([](ir::Block& b, auto&) { b.pop_back(); }), one("terminator"));
  EXPECT_THAT(faults_after([](ir::Block& b, auto&) { b[1] = {.op = Op::jump, .successors = {4}}; }), one("successor"));
  EXPECT_THAT(faults_after([](ir::Block& b, auto&) { b[0].op = Op::call; }), one("do not fit"));
  EXPECT_THAT(faults_after([](ir::Block& b, auto&) { b[0] = {Op::call, b[0].result, {b[0].operands[0]}}; }),
              one("recurses"));
  EXPECT_THAT(faults_after([](ir::Block& b, ir::Module& module) {
                b[0] = {Op::wait, {}, {Operand::integer(1)}};
                module.is_flat = true;
              }),
              one("flat"));
}

TEST(Ir, ScriptsAndMonstersLowerToTheSameIr) {
  EXPECT_THAT(Analysed("a.sba", "Idle: 2").dump("ir"), HasSubstr("call Idle(2."));
  EXPECT_THAT(Analysed("a.sbl", monster("Idle(2)", "action Idle(s: float) { }")).dump("ir"),
              HasSubstr("call M.Idle(2."));
}

}  // namespace
}  // namespace gfc::test
