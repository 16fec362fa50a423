#include "languages/sbl/check/fractions.h"

#include <algorithm>
#include <bit>
#include <ranges>

#include "languages/sbl/check/body_checker.h"
#include "languages/sbl/syntax/spellings.h"
#include "languages/sbl/typed/builtins.h"

namespace gfc::sbl {
namespace {

/// A message spells out only such code. The fix has the rest.
bool is_one_word(Span code) {
  return std::ranges::all_of(code.text(), [](char each) { return is_in_name(each) || each == '.'; });
}

/// Absent unless both sides are constant.
std::optional<Operand> fold_link(ir::Module& tables, std::optional<Operand> left, const typed::Link& link) {
  if (!left) return std::nullopt;
  const typed::Expression literal{{}, left->type, typed::Literal{*left}};
  return fold(tables, {{}, Type::integer, typed::Chain{Box(literal), {link}}});
}

bool divides_exactly(std::optional<Operand> dividend, std::optional<Operand> divisor) {
  if (!divisor) return false;
  const std::int64_t by = divisor->as_integer();
  return by == 1 || (dividend && by != 0 && dividend->as_integer() % by == 0);
}

}  // namespace

void IntDivisions::add_operation(Span code, Span op, Span right) {
  if (op.text() == "/") divisions_.try_emplace(op.text().data(), Division{code, op, right});
  if (op.text() == "%") remainders_.emplace(code.text().data(), right.text());
}

void IntDivisions::make_float(ir::Module& tables, const typed::Expression& value, bool is_meant) {
  if (divisions_.empty()) return;
  if (const auto* conversion = value.as<typed::Conversion>()) return make_float(tables, *conversion->operand, is_meant);
  if (value.type != Type::integer) return;
  if (const auto* chain = value.as<typed::Chain>()) make_float(tables, *chain->first, chain->links, is_meant);
  if (const auto* unary = value.as<typed::Unary>(); unary != nullptr && unary->is_negation)
    make_float(tables, *unary->operand, is_meant);
  if (const auto* conditional = value.as<typed::Conditional>()) {
    for (const typed::Expression& part : conditional->parts) make_float(tables, part, is_meant);
  }
  const auto* call = value.as<typed::BuiltinCall>();
  if (call == nullptr || !is_among(call->builtin->name, {"abs", "min", "max", "clamp"})) return;
  for (const typed::Expression& argument : call->arguments) make_float(tables, argument, is_meant);
}

void IntDivisions::make_float(ir::Module& tables, const typed::Expression& first, std::span<const typed::Link> links,
                              bool is_meant) {
  const auto is_for_floats_too = [](const typed::Link& link) {
    return is_among(link.operation.op->spelling, {"+", "-", "*", "/"});
  };
  if (divisions_.empty() || !std::ranges::all_of(links, is_for_floats_too)) return;
  make_float(tables, first, is_meant);
  for (const typed::Link& link : links) {
    if (link.operation.op->op != ir::Op::divide) make_float(tables, link.operand, is_meant);
  }
  const auto op_of = [](const typed::Link& link) { return link.operation.op->op; };
  if (std::ranges::count(links, ir::Op::divide, op_of) == 0) return;
  std::optional<Operand> left = fold(tables, first);
  for (std::size_t i = 0; i < links.size(); left = fold_link(tables, left, links[i++])) {
    const auto division = divisions_.find(links[i].operation.span.text().data());
    if (division == divisions_.end() || divides_exactly(left, fold(tables, links[i].operand))) continue;
    // `x / 8 * 8` rounds down to a multiple.
    const bool is_undone = i + 1 < links.size() && op_of(links[i + 1]) == ir::Op::multiply &&
                           links[i + 1].operand.span.text() == division->second.divisor.text();
    division->second.is_suspect = !is_meant && !is_undone;
    return;
  }
}

void IntDivisions::report(Diagnostics& diagnostics) const {
  for (const auto& [code, op, divisor, is_suspect] : std::views::values(divisions_)) {
    // With a remainder, the division splits a number in two, as into a grid's row and column.
    if (!is_suspect || remainders_.contains({code.text().data(), divisor.text()})) continue;
    const bool is_number = std::ranges::all_of(divisor.text(), is_digit);
    const std::string as_float = is_number ? formatted("{}.0", divisor.text()) : formatted("float({})", divisor.text());
    diagnostics
        .report(codes::sbl::int_division, op,
                "this divides two ints, so the fraction is lost before the result becomes a float; divide by `{}`",
                is_one_word(divisor) ? excerpt(as_float) : "float(…)")
        .guess("keep the fraction", divisor, as_float);
  }
}

void warn_of_certain_chance(ir::Module& tables, const typed::Expression& probability, const syntax::Expression& written,
                            Diagnostics& diagnostics) {
  constexpr float hundred = 100;
  const std::optional<Operand> constant = fold(tables, probability);
  const float value = constant ? std::bit_cast<float>(constant->bits) : 0;
  const auto* conversion = probability.as<typed::Conversion>();
  const bool is_int_variable = !constant && conversion != nullptr && symbol_of(*conversion->operand) != nullptr;
  if (!(value > 1) && !is_int_variable) return;
  const std::string text = written.as<syntax::Chain>() != nullptr ? formatted("({})", written.span.text())
                                                                  : std::string(written.span.text());
  const std::string fraction = value > hundred        ? "1.0 / " + text
                               : written.is_literal() ? formatted("{:g}", value / hundred)
                                                      : text + " / 100.0";
  diagnostics
      .report(codes::sbl::certain_chance, written.span,
              "`chance` takes a probability from 0 to 1, so {}; for {}, write `{}`",
              is_int_variable ? "an int makes it never or always true" : "this is always true",
              value > hundred ? "one time in so many" : "a percentage",
              is_one_word(written.span) ? excerpt(fraction)
              : value > hundred         ? "1.0 / (…)"
                                        : "(…) / 100.0")
      .guess(formatted("write `{}`", excerpt(fraction)), written.span, fraction);
}

}  // namespace gfc::sbl
