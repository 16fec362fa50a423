#include "languages/scene/stages/formulas.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include <gfc/scene_stage.h>

#include "support/format.h"
#include "support/text.h"

namespace gfc::scene {
namespace {

namespace sheep = runtime::sheep;
using sheep::Op;
using Kind = Formula::Kind;

constexpr double infinity = std::numeric_limits<double>::infinity();
/// Beyond this, a multiple of a small number could overflow.
constexpr double largest_factor = 1 << 20;

/// `scale * unknown + offset`.
struct Linear {
  std::uint32_t unknown;
  double scale = 1;
  double offset = 0;
};

/// What is known of an expression's value. A formula stands for 1 where it holds, and otherwise 0.
using Term = std::variant<sheep::Value, Linear, FormulaId>;

std::string spelled(const sheep::Value& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return quote(*text);
  const auto* whole = std::get_if<std::int32_t>(&value);
  return whole != nullptr ? std::to_string(*whole) : formatted("{:#}", std::get<double>(value));
}

/// The same for terms that are sure to be equal.
std::string key_of(const Term& term) {
  if (const auto* value = std::get_if<sheep::Value>(&term)) return lower_case(spelled(*value));
  const auto* linear = std::get_if<Linear>(&term);
  if (linear == nullptr) return formatted("?{}", std::get<FormulaId>(term));
  return formatted("{}*#{}+{}", linear->scale, linear->unknown, linear->offset);
}

/// The same for the calls of an exclusive function that differ only in the last argument. Nothing for any other call.
std::optional<std::string> selection_key(std::string_view name, std::span<const sheep::Value> arguments) {
  const FunctionSchema* function = find_named(functions(), name);
  if (function == nullptr || function->calls != Calls::exclusive || arguments.empty()) return std::nullopt;
  return "one of " + lower_case(call_text(name, arguments.first(arguments.size() - 1)));
}

const std::string* option_at(const Unknown& unknown, double value) {
  const bool is_option =
      value >= 1 && value <= static_cast<double>(unknown.options.size()) && value == std::floor(value);
  return is_option ? &unknown.options[static_cast<std::size_t>(value) - 1] : nullptr;
}

/// For an unknown that stands for the result of one call.
sheep::Value result_of(const Unknown& unknown, double value) {
  if (unknown.form == Unknown::Form::text) {
    const std::string* text = option_at(unknown, value);
    return text != nullptr ? *text : "something else";
  }
  const bool is_int = unknown.answer != Answer::real && value == std::floor(value) && std::abs(value) <= INT32_MAX;
  return is_int ? sheep::Value(static_cast<std::int32_t>(value)) : sheep::Value(value);
}

template <typename Type>
const Type* constant_in(const Term& term) {
  return std::get_if<Type>(std::get_if<sheep::Value>(&term));
}

std::optional<double> finite_number_in(const Term& term) {
  if (const auto* whole = constant_in<std::int32_t>(term)) return *whole;
  const auto* real = constant_in<double>(term);
  return real != nullptr && std::isfinite(*real) ? std::optional(*real) : std::nullopt;
}

/// The comparison that holds of the same operands the other way round.
Op mirrored(Op op) {
  switch (op) {
    case Op::less: return Op::greater;
    case Op::less_or_equal: return Op::greater_or_equal;
    case Op::greater: return Op::less;
    case Op::greater_or_equal: return Op::less_or_equal;
    default: return op;
  }
}

}  // namespace

/// Follows a condition's steps in one timeblock, with terms in place of values.
class Formulas::Translator {
 public:
  Translator(Formulas& formulas, std::string_view timeblock) : formulas_(formulas), timeblock_(timeblock) {}

  FormulaId translate(const sheep::Condition& condition) {
    std::vector<Term> stack;
    for (const sheep::Step& step : condition) {
      const std::size_t count = sheep::operand_count(step);
      Term result = apply(step, std::span(stack).last(count));
      stack.resize(stack.size() - count);
      stack.push_back(std::move(result));
    }
    return stack.empty() ? always : truth_of(stack.back());
  }

  /// The timeblocks that `IsCurrentTime` was asked about.
  const std::set<std::string>& asked() const { return asked_; }

 private:
  Term apply(const sheep::Step& step, std::span<const Term> operands) {
    const FunctionSchema* function = step.op == Op::call ? find_named(functions(), step.text) : nullptr;
    const bool is_whole = function != nullptr && function->answer != Answer::real;
    if (function != nullptr && function->calls == Calls::random)
      return derived(formatted("drawn at {}", static_cast<const void*>(&step)), {}, is_whole);
    std::vector<sheep::Value> values;
    for (const Term& operand : operands) {
      if (const auto* value = std::get_if<sheep::Value>(&operand)) values.push_back(*value);
    }
    if (values.size() == operands.size())
      return step.op == Op::call ? call(step.text, function, values) : Term(sheep::evaluate(step, values, {}));
    switch (step.op) {
      case Op::call: return derived(lower_case(step.text), operands, is_whole);
      case Op::negate: return arithmetic(Op::subtract, sheep::Value(0), operands[0]);
      case Op::logical_not: return term_of(formulas_.negation(truth_of(operands[0])));
      case Op::logical_and:
      case Op::logical_or: {
        const FormulaId left = truth_of(operands[0]), right = truth_of(operands[1]);
        return term_of(formulas_.join(step.op == Op::logical_and ? Kind::both : Kind::either, left, right));
      }
      default:
        return step.op <= Op::subtract ? arithmetic(step.op, operands[0], operands[1])
                                       : term_of(compare(step.op, operands[0], operands[1]));
    }
  }

  static Term term_of(FormulaId formula) {
    return formula == never || formula == always ? Term(sheep::Value(std::int32_t{formula == always})) : Term(formula);
  }

  Term call(std::string_view name, const FunctionSchema* function, std::span<const sheep::Value> arguments) {
    if (const auto asked = runtime::scene::timeblock_asked(name, arguments)) {
      asked_.insert(*asked);
      return term_of(!timeblock_.empty() && asked == timeblock_ ? always : never);
    }
    const std::string text = call_text(function != nullptr ? function->name : name, arguments);
    if (function == nullptr) return Linear{formulas_.unknown_for(lower_case(text), {text, {}, false})};
    if (const auto key = selection_key(name, arguments))
      return is_option(formulas_.unknown_for(*key, {text, Answer::count, true, Unknown::Form::selection}), text);
    const auto form = function->answer == Answer::text ? Unknown::Form::text : Unknown::Form::number;
    return Linear{
        formulas_.unknown_for(lower_case(text), {text, function->answer, function->answer != Answer::real, form})};
  }

  FormulaId is_option(std::uint32_t unknown, const std::string& option) {
    return range_test(Op::equal, {unknown}, formulas_.option_for(unknown, option));
  }

  /// That a call returns this string, or nothing if the term is no plain call.
  std::optional<FormulaId> returns_text(const Term& term, const std::string& text) {
    const std::uint32_t id = std::get<Linear>(term).unknown;
    Unknown& unknown = formulas_.unknowns_[id];
    if (unknown.call.empty() || unknown.answer.value_or(Answer::text) != Answer::text) return std::nullopt;
    unknown.form = Unknown::Form::text;
    return is_option(id, text);
  }

  Linear derived(std::string key, std::span<const Term> operands, bool is_whole) {
    for (const Term& operand : operands) key += ' ' + key_of(operand);
    return {formulas_.unknown_for(key, {"", {}, is_whole})};
  }

  Linear derived(Op op, const Term& left, const Term& right) {
    const bool is_whole = op > Op::subtract || (gives_an_int(left) && gives_an_int(right));
    return derived(std::to_string(static_cast<int>(op)), std::array{left, right}, is_whole);
  }

  bool gives_an_int(const Term& term) const {
    const auto* linear = std::get_if<Linear>(&term);
    if (linear != nullptr) return formulas_.unknowns_[linear->unknown].is_whole;
    return std::holds_alternative<FormulaId>(term) || constant_in<std::int32_t>(term) != nullptr;
  }

  /// An int is a multiple of 0 times any unknown.
  std::optional<Linear> linear_in(const Term& term) const {
    if (const auto* whole = constant_in<std::int32_t>(term)) return Linear{0, 0, static_cast<double>(*whole)};
    const auto* linear = std::get_if<Linear>(&term);
    return linear != nullptr && gives_an_int(term) ? std::optional(*linear) : std::nullopt;
  }

  static std::optional<Linear> combined(Op op, const Linear& left, const Linear& right) {
    const bool has_one_unknown = left.scale == 0 || right.scale == 0;
    const std::uint32_t unknown = left.scale != 0 ? left.unknown : right.unknown;
    if (op == Op::multiply && has_one_unknown)
      return Linear{unknown, left.scale * right.offset + right.scale * left.offset, left.offset * right.offset};
    if ((op != Op::add && op != Op::subtract) || (!has_one_unknown && left.unknown != right.unknown))
      return std::nullopt;
    const double sign = op == Op::add ? 1 : -1;
    return Linear{unknown, left.scale + sign * right.scale, left.offset + sign * right.offset};
  }

  Term arithmetic(Op op, const Term& left, const Term& right) {
    const auto first = linear_in(left), second = linear_in(right);
    const auto result = first && second ? combined(op, *first, *second) : std::nullopt;
    if (!result || std::max(std::abs(result->scale), std::abs(result->offset)) > largest_factor)
      return derived(op, left, right);
    return result->scale != 0 ? Term(*result) : Term(sheep::Value(static_cast<std::int32_t>(result->offset)));
  }

  FormulaId truth_of(const Term& term) { return compare(Op::not_equal, term, sheep::Value(0)); }

  FormulaId compare(Op op, const Term& left, const Term& right) {
    const auto *first = std::get_if<sheep::Value>(&left), *second = std::get_if<sheep::Value>(&right);
    if (first != nullptr && second != nullptr)
      return sheep::evaluate({op}, std::array{*first, *second}, {}) == sheep::Value(1) ? always : never;
    if (const auto* formula = std::get_if<FormulaId>(&left)) {
      const FormulaId if_set = compare(op, sheep::Value(1), right), if_clear = compare(op, sheep::Value(0), right);
      const FormulaId set = formulas_.join(Kind::both, *formula, if_set);
      if (if_clear == never) return set;
      return formulas_.join(Kind::either, set, formulas_.join(Kind::both, formulas_.negation(*formula), if_clear));
    }
    if (first != nullptr || std::holds_alternative<FormulaId>(right)) return compare(mirrored(op), right, left);
    if (const auto number = finite_number_in(right)) return range_test(op, std::get<Linear>(left), *number);
    if (second != nullptr) {
      const auto* text = constant_in<std::string>(right);
      const auto exact = text != nullptr ? returns_text(left, *text) : std::nullopt;
      const FormulaId holds = exact ? *exact : truth_of(derived(op == Op::not_equal ? Op::equal : op, left, right));
      return op == Op::not_equal ? formulas_.negation(holds) : holds;
    }
    // In a fixed order, so that `a < b` and `b < a` test the same difference.
    if (key_of(right) < key_of(left)) return compare(mirrored(op), right, left);
    return compare(op, arithmetic(Op::subtract, left, right), sheep::Value(0));
  }

  FormulaId range_test(Op op, const Linear& linear, double number) {
    if (linear.scale < 0) op = mirrored(op);
    // The values from `at` up to `above` are those that give the number.
    const double root = (number - linear.offset) / linear.scale;
    const bool is_whole = formulas_.unknowns_[linear.unknown].is_whole;
    const double at = is_whole ? std::ceil(root) : root,
                 above = is_whole ? std::floor(root) + 1 : std::nextafter(root, infinity);
    const FormulaId test =
        op == Op::less || op == Op::greater_or_equal   ? formulas_.within(linear.unknown, -infinity, at)
        : op == Op::greater || op == Op::less_or_equal ? formulas_.within(linear.unknown, above, infinity)
                                                       : formulas_.within(linear.unknown, at, above);
    return op == Op::less || op == Op::greater || op == Op::equal ? test : formulas_.negation(test);
  }

  Formulas& formulas_;
  std::string_view timeblock_;
  std::set<std::string> asked_;
};

std::string call_text(std::string_view function, std::span<const sheep::Value> arguments) {
  std::vector<std::string> texts;
  std::ranges::transform(arguments, std::back_inserter(texts), spelled);
  return formatted("{}({})", function, joined(texts, ", "));
}

std::string describe_result(std::string_view call, const sheep::Value& result) {
  return formatted("`{}` is {}", excerpt(call), excerpt(spelled(result)));
}

Formulas::Formulas(const Timeblocks& timeblocks)
    : timeblocks_(timeblocks), formulas_{{Kind::constant, never}, {Kind::constant, always}} {}

Guard Formulas::guard_of(const sheep::Condition& condition, std::string_view timeblock) {
  // One translation serves for all the timeblocks that the condition does not name.
  Translator first(*this, timeblock);
  const FormulaId usual = first.translate(condition);
  Guard guard{&condition};
  for (const std::string& name : timeblocks_.all()) {
    if (!timeblock.empty()) {
      guard.formulas.push_back(name == timeblock ? usual : never);
    } else {
      guard.formulas.push_back(first.asked().contains(name) ? Translator(*this, name).translate(condition) : usual);
    }
  }
  return guard;
}

std::optional<sheep::Value> Formulas::answer(std::string_view function, std::span<const sheep::Value> arguments,
                                             const std::function<double(std::uint32_t)>& value_of) const {
  const std::string call = lower_case(call_text(function, arguments));
  const auto found = unknown_ids_.find(selection_key(function, arguments).value_or(call));
  if (found == unknown_ids_.end()) return std::nullopt;
  const Unknown& unknown = unknowns_[found->second];
  const double value = value_of(found->second);
  if (unknown.form != Unknown::Form::selection) return result_of(unknown, value);
  const std::string* chosen = option_at(unknown, value);
  return std::int32_t{chosen != nullptr && same_ignoring_case(*chosen, call)};
}

std::vector<std::string> Formulas::describe(std::uint32_t unknown, double value) const {
  const Unknown& described = unknowns_[unknown];
  if (described.form != Unknown::Form::selection) return {describe_result(described.call, result_of(described, value))};
  if (const std::string* chosen = option_at(described, value)) return {describe_result(*chosen, 1)};
  std::vector<std::string> results;
  for (const std::string& call : described.options | std::views::take(most_results_named + 1))
    results.push_back(describe_result(call, 0));
  return results;
}

FormulaId Formulas::add(const Formula& formula) {
  const auto [entry, is_new] = formula_ids_.try_emplace(formula, static_cast<FormulaId>(formulas_.size()));
  if (is_new) formulas_.push_back(formula);
  return entry->second;
}

FormulaId Formulas::within(std::uint32_t unknown, double from, double to) {
  if (from >= to) return never;
  Unknown& tested = unknowns_[unknown];
  tested.cuts.insert({from, to});
  tested.is_tested_above_one |= from > 1 || (to > 2 && to != infinity);
  return add({Kind::within, unknown, 0, from, to});
}

FormulaId Formulas::negation(FormulaId formula) {
  if (formula == never || formula == always) return formula == never ? always : never;
  return formulas_[formula].kind == Kind::negation ? formulas_[formula].first : add({Kind::negation, formula});
}

FormulaId Formulas::join(Kind kind, FormulaId left, FormulaId right) {
  const auto [lower, higher] = std::minmax(left, right);
  if (lower == higher || lower == (kind == Kind::both ? always : never)) return higher;
  // What is left of the constants decides the result.
  if (lower == never || lower == always) return kind == Kind::both ? never : always;
  return add({kind, lower, higher});
}

std::uint32_t Formulas::unknown_for(const std::string& key, Unknown unknown) {
  const auto [entry, is_new] = unknown_ids_.try_emplace(key, static_cast<std::uint32_t>(unknowns_.size()));
  if (is_new) unknowns_.push_back(std::move(unknown));
  return entry->second;
}

std::uint32_t Formulas::option_for(std::uint32_t unknown, const std::string& option) {
  std::vector<std::string>& options = unknowns_[unknown].options;
  const auto [entry, is_new] =
      option_values_.try_emplace({unknown, lower_case(option)}, static_cast<std::uint32_t>(options.size() + 1));
  if (is_new) options.push_back(option);
  return entry->second;
}

}  // namespace gfc::scene
