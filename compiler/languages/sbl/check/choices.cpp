#include "languages/sbl/check/choices.h"

#include <cmath>
#include <span>

#include "languages/sbl/codes.h"
#include "support/text.h"

namespace gfc::sbl {
namespace {

using ir::Op;
using Label = ir::Builder::Label;

bool is_wildcard(const syntax::Expression& pattern) {
  return pattern.kind == syntax::Expression::Kind::name && pattern.word.text == "_";
}

void lower_arms(Body& body, Statements& statements, const syntax::Statement& statement, const std::vector<Label>& arms,
                Label after) {
  for (std::size_t i = 0; i < arms.size(); ++i) {
    body.out.begin(arms[i]);
    statements.block(statement.blocks[i]);
    body.out.jump(after);
  }
  body.out.begin(after);
}

/// Gathers the patterns of a match, and finds those that are repeated or missing.
class Patterns {
 public:
  Patterns(Body& body, std::optional<Type> type) : body_(body), type_(type), is_sound_(type) {}

  void add(const syntax::Expression& pattern, Label arm) {
    if (wildcard_) return repeated(pattern.span, wildcard_->first);
    if (is_wildcard(pattern)) {
      wildcard_ = {pattern.span, arm};
      return;
    }
    const Value value = Expressions(body_).constant(pattern, type_, "a pattern");
    is_sound_ = is_sound_ && value;
    if (!value) return;
    const auto [first, is_new] = seen_.emplace(value->bits, pattern.span);
    if (!is_new) return repeated(pattern.span, first->second);
    cases_.emplace_back(*value, arm);
  }

  void lower(const syntax::Statement& match, Operand subject, Label after) {
    if (!wildcard_ && is_sound_) check_exhaustive(match);
    // Where the arms name every member, the last can stand for whatever else a damaged value might be.
    body_.out.switch_on(subject, cases_, wildcard_ ? wildcard_->second : cases_.empty() ? after : cases_.back().second);
  }

 private:
  void repeated(Span pattern, Span earlier) {
    body_.report(codes::sbl::duplicate, pattern, "this arm can never be taken")
        .relate(earlier, "this one comes first and matches the same");
  }

  void check_exhaustive(const syntax::Statement& match) {
    const ir::TypeInfo& type = body_.program.module.types[*type_];
    std::vector<std::string> missing;
    for (std::uint32_t i = 0; i < type.names.size() && missing.size() < most_named; ++i) {
      if (!seen_.contains(i)) missing.push_back(formatted("`{}`", type.names[i]));
    }
    if (seen_.size() + missing.size() < type.names.size()) missing.emplace_back("more");
    if (*type_ == Type::integer) {
      body_.report(codes::sbl::not_exhaustive, match.span,
                   "a `match` on an int needs an arm `_ => …` for the other values");
    } else if (!missing.empty()) {
      body_.report(codes::sbl::not_exhaustive, match.span, "this `match` has no arm for {}; add one, or `_ => …`",
                   listed(missing, "and"));
    }
  }

  static constexpr std::size_t most_named = 5;

  Body& body_;
  std::optional<Type> type_;
  bool is_sound_;
  std::optional<std::pair<Span, Label>> wildcard_;
  std::map<std::uint32_t, Span> seen_;
  std::vector<std::pair<Operand, Label>> cases_;
};

}  // namespace

void lower_match(Body& body, Statements& statements, const syntax::Statement& match) {
  Value subject = Expressions(body).value(match.expressions.front());
  if (subject && subject->type != Type::integer && body.program.module.types[subject->type].kind != SBL_ENUM) {
    body.report(codes::sbl::wrong_type, match.expressions.front().span,
                "`match` takes an int or an enum, but this is {}", body.program.describe(subject->type));
    subject.reset();
  }
  Patterns patterns(body, subject ? std::optional(subject->type) : std::nullopt);
  std::vector<Label> arms;
  for (const syntax::Expression& pattern : std::span(match.expressions).subspan(1))
    patterns.add(pattern, arms.emplace_back(body.out.label()));
  const Label after = body.out.label();
  body.out.at(match.span);
  patterns.lower(match, subject.value_or(Operand::integer(0)), after);
  lower_arms(body, statements, match, arms, after);
}

void lower_choose(Body& body, Statements& statements, const syntax::Statement& choose) {
  ir::Builder& out = body.out;
  std::vector<Operand> running_totals;
  Operand total = Operand::real(0);
  for (const syntax::Expression& written : choose.expressions) {
    const Operand weight = Expressions(body).value(written, Type::real).value_or(Operand::real(1));
    total = running_totals.emplace_back(out.compute(Op::add, {total, ir::greater(out, Operand::real(0), weight)}));
  }
  out.at(choose.span);
  const Operand point = out.compute(Op::multiply, {ir::random_fraction(out), total});
  // The point is below a positive total, so where the total is known to be one, an arm is sure to be taken.
  const bool always_picks = total.is_constant() && std::isnormal(total.as_real());
  std::vector<Label> arms;
  for (const Operand& bound : running_totals) {
    out.jump_if(always_picks && bound == total ? Operand::boolean(true) : out.compute(Op::less, {point, bound}),
                arms.emplace_back(out.label()));
  }
  const Label after = out.label();
  out.jump(after);
  lower_arms(body, statements, choose, arms, after);
}

}  // namespace gfc::sbl
