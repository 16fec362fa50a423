#include "languages/sbl/verify/typed_parts.h"

namespace gfc::sbl {
namespace {

using ExpressionList = std::vector<const typed::Expression*>;

ExpressionList list_of(const std::vector<typed::Expression>& expressions) {
  ExpressionList list;
  list.reserve(expressions.size());
  for (const typed::Expression& each : expressions) list.push_back(&each);
  return list;
}

ExpressionList list_of(const Box<typed::Expression>& optional) {
  return optional ? ExpressionList{&*optional} : ExpressionList();
}

/// Has a case for each form of an expression.
struct OperandLister {
  ExpressionList operator()(const typed::Error& error) const { return list_of(error.parts); }
  ExpressionList operator()(const typed::Literal& /*literal*/) const { return {}; }
  ExpressionList operator()(typed::Zero /*zero*/) const { return {}; }
  ExpressionList operator()(typed::Default /*default*/) const { return {}; }
  ExpressionList operator()(typed::Variable /*variable*/) const { return {}; }
  ExpressionList operator()(typed::Property /*property*/) const { return {}; }
  ExpressionList operator()(const typed::Array& array) const { return list_of(array.elements); }
  ExpressionList operator()(const typed::Conversion& conversion) const { return list_of(conversion.operand); }
  ExpressionList operator()(const typed::Unary& unary) const { return list_of(unary.operand); }
  ExpressionList operator()(const typed::Call& call) const { return list_of(call.arguments); }
  ExpressionList operator()(const typed::BuiltinCall& call) const { return list_of(call.arguments); }
  ExpressionList operator()(const typed::Contains& test) const { return {&*test.element, &*test.items}; }
  ExpressionList operator()(const typed::Conditional& conditional) const { return list_of(conditional.parts); }
  ExpressionList operator()(const typed::KindTest& test) const { return list_of(test.entity); }
  ExpressionList operator()(const typed::InGroup& test) const { return list_of(test.state); }

  ExpressionList operator()(const typed::ListChange& change) const {
    return change.argument ? ExpressionList{&*change.list, &*change.argument} : list_of(change.list);
  }

  ExpressionList operator()(const typed::Access& access) const {
    ExpressionList list = list_of(access.base);
    for (const typed::Step& step : access.steps) {
      if (const auto* index = std::get_if<typed::Step::Index>(&step.form)) list.push_back(&*index->index);
    }
    return list;
  }

  ExpressionList operator()(const typed::Chain& chain) const {
    ExpressionList list = list_of(chain.first);
    for (const typed::Link& link : chain.links) list.push_back(&link.operand);
    return list;
  }

  ExpressionList operator()(const typed::Spawn& spawn) const {
    ExpressionList list;
    for (const typed::Setting& setting : spawn.settings) list.push_back(&setting.value);
    return list;
  }
};

/// Has a case for each form of a statement.
struct PartLister {
  using Parts = StatementParts;

  Parts operator()(typed::Nothing /*nothing*/) const { return {}; }
  Parts operator()(typed::LoopExit /*exit*/) const { return {}; }
  Parts operator()(typed::Stop /*stop*/) const { return {}; }
  Parts operator()(const typed::WaitFor& /*wait*/) const { return {}; }
  Parts operator()(const typed::Declaration& declaration) const { return {.values = list_of(declaration.value)}; }
  Parts operator()(const typed::Assignment& assignment) const { return {.values = list_of(assignment.value)}; }
  Parts operator()(const typed::Expression& expression) const { return {.values = {&expression}}; }
  Parts operator()(const typed::Wait& wait) const { return {.values = {&wait.ticks}}; }
  Parts operator()(const typed::Transition& transition) const { return {.values = arguments_of(transition)}; }
  Parts operator()(const typed::Return& exit) const { return {.values = list_of(exit.value)}; }
  Parts operator()(const typed::WaitUntil& wait) const { return {.tests = {&wait.condition}}; }
  Parts operator()(const typed::Assert& claim) const { return {.tests = {&claim.condition}}; }
  Parts operator()(const typed::Defer& defer) const { return {.blocks = {&defer.body}}; }
  Parts operator()(const typed::While& loop) const { return {list_of(loop.condition), {}, {&loop.body}}; }
  Parts operator()(const typed::Repeat& loop) const { return {list_of(loop.count), {}, {&loop.body}}; }
  Parts operator()(const typed::For& loop) const { return {{&*loop.from, &*loop.to}, {}, {&loop.body}}; }
  Parts operator()(const typed::ForEach& loop) const { return {list_of(loop.items), {}, {&loop.body}}; }
  Parts operator()(const typed::Choose& choice) const { return of_arms(choice.arms); }

  Parts operator()(const typed::If& conditional) const {
    Parts parts = of_arms(conditional.arms);
    if (conditional.otherwise) parts.blocks.push_back(&*conditional.otherwise);
    return parts;
  }

  Parts operator()(const typed::Match& match) const {
    Parts parts{list_of(match.subject)};
    for (const typed::Match::Case& each : match.cases) parts.blocks.push_back(&each.body);
    return parts;
  }

  Parts operator()(const typed::Fork& fork) const {
    Parts parts;
    for (const typed::Block& branch : fork.branches) parts.blocks.push_back(&branch);
    return parts;
  }

  Parts operator()(const typed::Send& send) const {
    Parts parts{.values = list_of(send.event.arguments)};
    parts.values.insert(parts.values.begin(), &*send.target);
    return parts;
  }

  Parts operator()(const typed::Expect& expect) const {
    Parts parts;
    for (const typed::Expect::Claim& claim : expect.claims) {
      parts.tests.push_back(&claim.left);
      if (claim.comparison) parts.tests.push_back(&claim.comparison->operand);
    }
    return parts;
  }

 private:
  static ExpressionList arguments_of(const typed::Transition& transition) {
    return transition.call ? operands_of(*transition.call) : ExpressionList();
  }

  static Parts of_arms(const std::vector<typed::Arm>& arms) {
    Parts parts;
    for (const typed::Arm& arm : arms) {
      parts.tests.push_back(&arm.head);
      parts.blocks.push_back(&arm.body);
    }
    return parts;
  }
};

}  // namespace

std::vector<const typed::Expression*> operands_of(const typed::Expression& expression) {
  return std::visit(OperandLister(), expression.form);
}

StatementParts parts_of(const typed::Statement& statement) { return std::visit(PartLister(), statement.form); }

}  // namespace gfc::sbl
