#include "languages/scene/stages/claims.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace gfc::scene {
namespace {

/// Bits are taken from here downwards, so that the next call in a chain goes on top of the diagram, in one step.
constexpr Bit last_bit = 1U << 30U;
/// Each operation brings these, so that the work grows with the source, and one hard condition starves no easy one.
constexpr std::size_t steps_granted = 16;
/// The most for one operation, which also bounds the depth of its recursion.
constexpr std::size_t steps_per_operation = 20'000;
/// Far more than a message shows. Without a limit, each finding would cost as much as its whole condition.
constexpr std::size_t most_bits_in_an_example = 128;

/// The plainest number that is at least `from` and less than `to`.
double plainest(double from, double to) {
  const double whole = from > 0 ? std::ceil(from) : to > 0 ? 0 : std::ceil(to) - 1;
  if (whole >= from && whole < to) return whole;
  const double middle = from / 2 + to / 2;
  return middle >= from && middle < to ? middle : from;
}

}  // namespace

Claims::Claims(const Formulas& formulas, Values values, Budget& budget)
    : formulas_(formulas), budget_(budget), sets_(budget), next_bit_(last_bit) {
  for (const Unknown& unknown : formulas.unknowns()) fields_.push_back(field_of(unknown, values));
  for (const Formula& formula : formulas.all()) of_formulas_.push_back(claim_of(formula));
}

Claims::Field Claims::field_of(const Unknown& unknown, Values values) {
  const double limit = unknown.is_whole ? -static_cast<double>(INT32_MIN) : std::numeric_limits<double>::infinity();
  const std::optional<Answer> answer = values != Values::any ? unknown.answer : std::nullopt;
  const bool is_natural = answer == Answer::zero_or_one || answer == Answer::count;
  const double least = is_natural ? 0 : -limit;
  const double end = answer == Answer::zero_or_one && !unknown.is_tested_above_one ? 2 : limit;
  Field field{{least}};
  field.edges.insert(field.edges.end(), unknown.cuts.upper_bound(least), unknown.cuts.lower_bound(end));
  field.edges.push_back(end);
  field.negatives = std::ranges::upper_bound(field.edges, 0.0) - field.edges.begin() - 1;
  const std::int64_t positives = std::ssize(field.edges) - 2 - field.negatives;
  field.width = std::bit_width(static_cast<std::uint64_t>(std::max(positives, field.negatives - 1))) +
                (field.negatives > 0 ? 1 : 0);
  return field;
}

Bit Claims::take_bits(std::uint32_t count) { return next_bit_ -= count; }

Claim Claims::choose(Claim condition, Claim inside, Claim outside) {
  const std::array operands{condition.set, inside.set, outside.set};
  if (const auto known = stand_ins_.find(operands); known != stand_ins_.end()) return {known->second, false};
  budget_.grant(steps_granted);
  Set set = nothing;
  if (budget_.attempt_within(steps_per_operation, [&] { set = sets_.choose(condition.set, inside.set, outside.set); }))
    return {set, condition.is_exact && inside.is_exact && outside.is_exact};
  return {stand_ins_[operands] = sets_.branch(take_bits(1), nothing, everything), false};
}

Claim Claims::claim_of(const Formula& formula) {
  switch (formula.kind) {
    case Formula::Kind::constant: return {formula.first == always ? everything : nothing};
    case Formula::Kind::negation: return negation(of_formulas_[formula.first]);
    case Formula::Kind::both: return both(of_formulas_[formula.first], of_formulas_[formula.second]);
    case Formula::Kind::either: return either(of_formulas_[formula.first], of_formulas_[formula.second]);
    case Formula::Kind::within: break;
  }
  const Claim too_low{below(formula.first, formula.from), !formulas_.unknowns()[formula.first].call.empty()};
  return both(negation(too_low), {below(formula.first, formula.to)});
}

Set Claims::below(std::uint32_t unknown, double cut) {
  Field& field = fields_[unknown];
  if (cut <= field.edges.front()) return nothing;
  if (cut >= field.edges.back()) return everything;
  if (!field.first_bit) unknowns_[field.first_bit.emplace(take_bits(field.width))] = unknown;
  const auto limit =
      static_cast<std::uint64_t>(std::ranges::lower_bound(field.edges, cut) - field.edges.begin() - field.negatives);
  Set set = nothing;
  for (std::uint32_t place = 0; place < field.width; ++place) {
    const Bit bit = *field.first_bit + field.width - 1 - place;
    const bool is_set = (limit >> place & 1U) != 0, is_sign = bit == field.first_bit && field.negatives > 0;
    // Where this bit differs from the limit's it decides, and otherwise the less significant ones do.
    const Set decided = is_set != is_sign ? everything : nothing;
    set = is_set ? sets_.branch(bit, decided, set) : sets_.branch(bit, set, decided);
  }
  return set;
}

std::map<std::uint32_t, double> Claims::example_of(Claim claim) const {
  std::map<std::uint32_t, std::int64_t> numbers;
  for (const auto& [bit, is_set] : sets_.example_of(claim.set, most_bits_in_an_example)) {
    auto owner = unknowns_.upper_bound(bit);
    if (owner == unknowns_.begin()) continue;
    const auto [first_bit, unknown] = *--owner;
    const Field& field = fields_[unknown];
    if (bit >= first_bit + field.width) continue;
    const std::int64_t weight = is_set ? std::int64_t{1} << (first_bit + field.width - 1 - bit) : 0;
    numbers[unknown] += bit == first_bit && field.negatives > 0 ? -weight : weight;
  }
  std::map<std::uint32_t, double> values;
  for (const auto& [unknown, number] : numbers) {
    const Field& field = fields_[unknown];
    const auto stretch =
        static_cast<std::size_t>(std::clamp<std::int64_t>(number + field.negatives, 0, std::ssize(field.edges) - 2));
    values[unknown] = plainest(field.edges[stretch], field.edges[stretch + 1]);
  }
  return values;
}

double Claims::clamped(std::uint32_t unknown, double value) const {
  return std::clamp(value, fields_[unknown].edges.front(), fields_[unknown].edges.back() - 1);
}

}  // namespace gfc::scene
