#include "scene/logic.h"

#include <algorithm>
#include <cmath>
#include <random>

#include <gfc/scene_stage.h>

namespace gfc::scene {
namespace {

namespace sheep = runtime::sheep;

constexpr std::size_t first_steps = 200'000;
constexpr std::size_t steps_granted_to_a_search = 2'000;
constexpr int most_guesses = 200;

/// Runs conditions with guessed values for their calls. The first guess is the hint, and later ones stray from it.
class Guesser {
 public:
  Guesser(const Formulas& formulas, const Claims& claims, std::map<std::uint32_t, double> hint, Budget& budget)
      : formulas_(formulas), claims_(claims), hint_(std::move(hint)), budget_(budget) {}

  bool is_active(const Guard& guard, std::size_t timeblock) {
    budget_.spend(1 + guard.condition->size());
    if (guard.formulas[timeblock] == never) return false;
    for (const sheep::Step& step : *guard.condition) {
      const bool is_number = step.op == sheep::Op::integer || step.op == sheep::Op::real;
      if (is_number && round_ == 0) numbers_.push_back(std::floor(step.number));
    }
    return sheep::holds(*guard.condition, [&](std::string_view function, std::span<const sheep::Value> arguments) {
      if (const auto asked = runtime::scene::timeblock_asked(function, arguments))
        return sheep::Value(std::int32_t{asked == formulas_.timeblocks().all()[timeblock]});
      const auto unknown = formulas_.find_call(function, arguments);
      const double value = unknown ? value_of(*unknown) : 0;
      const bool is_int = value == std::floor(value) && std::abs(value) <= INT32_MAX;
      return is_int ? sheep::Value(static_cast<std::int32_t>(value)) : sheep::Value(value);
    });
  }

  const std::map<std::uint32_t, double>& values() const { return values_; }

  void guess_again() {
    values_.clear();
    ++round_;
  }

 private:
  double value_of(std::uint32_t unknown) {
    const auto [entry, is_new] = values_.try_emplace(unknown, hint_[unknown]);
    if (is_new && round_ != 0 && random_() % 3 != 0) {
      const double near = numbers_[random_() % numbers_.size()];
      entry->second = claims_.clamped(unknown, near + static_cast<double>(random_() % 3) - 1);
    }
    return entry->second;
  }

  const Formulas& formulas_;
  const Claims& claims_;
  std::map<std::uint32_t, double> hint_, values_;
  Budget& budget_;
  /// Guesses lie near these.
  std::vector<double> numbers_{0, 1, 2};
  /// Its numbers are the same on every machine.
  std::minstd_rand random_;
  int round_ = 0;
};

std::vector<std::pair<std::string, double>> calls_in(const std::map<std::uint32_t, double>& values,
                                                     const Formulas& formulas) {
  std::vector<std::pair<std::string, double>> calls;
  calls.reserve(values.size());
  for (const auto& [unknown, value] : values) calls.emplace_back(formulas.unknowns()[unknown].call, value);
  return calls;
}

}  // namespace

Logic::Logic(const Formulas& formulas, Values values, const std::stop_token& cancellation)
    : formulas_(formulas), budget_(first_steps, cancellation), claims_(formulas, values, budget_) {}

void Logic::add(Alternatives& alternatives, const Guard& guard) {
  std::vector<Claim> any(guard.formulas.size());
  for (std::size_t i = 0; i < any.size(); ++i)
    any[i] = claims_.either(alternatives.any_in(i), claims_[guard.formulas[i]]);
  alternatives.guards_.push_back(&guard);
  alternatives.so_far_.push_back(std::move(any));
}

std::vector<Set> Logic::activity_of(const Guard& guard) const {
  std::vector<Set> sets;
  sets.reserve(guard.formulas.size());
  for (const FormulaId formula : guard.formulas) sets.push_back(claims_[formula].set);
  return sets;
}

bool Logic::is_never_active(const Guard& guard) const {
  return std::ranges::all_of(guard.formulas, [&](FormulaId formula) { return claims_[formula].set == nothing; });
}

Claim Logic::claim_of(const Question& question) {
  const Claim own = claims_[question.guard.formulas[question.timeblock]];
  if (own.set == nothing) return own;
  const Claim another = question.others.any_in(question.timeblock);
  return claims_.both(own, question.wants_another ? another : claims_.negation(another));
}

Occasion Logic::find(const Guard& guard, const Alternatives& others, bool wants_another) {
  Occasion occasion;
  // Timeblocks that ask the same have the same answer.
  std::map<std::pair<FormulaId, Set>, Occasion> searched;
  for (std::size_t timeblock = 0; timeblock < guard.formulas.size(); ++timeblock) {
    const Question question{guard, others, wants_another, timeblock};
    const Claim claim = claim_of(question);
    if (claim.set == nothing) continue;
    if (!claim.is_exact) {
      const auto [entry, is_new] = searched.try_emplace({guard.formulas[timeblock], others.any_in(timeblock).set});
      Occasion& found = entry->second;
      if (is_new) found = search(question, claim);
      if (!found) continue;
      if (!occasion) occasion = {{}, found.example, found.other};
    } else if (!occasion) {
      occasion = read_off(question, claim);
    }
    occasion.timeblocks.push_back(timeblock);
  }
  return occasion;
}

/// The example of an exact claim that is not empty.
Occasion Logic::read_off(const Question& question, Claim claim) {
  Occasion occasion;
  if (question.wants_another) {
    const Claim own = claims_[question.guard.formulas[question.timeblock]];
    const auto& so_far = question.others.so_far_;
    const auto first = std::ranges::partition_point(so_far, [&](const std::vector<Claim>& any) {
      return claims_.both(own, any[question.timeblock]).set == nothing;
    });
    occasion.other = static_cast<std::size_t>(first - so_far.begin());
    const Claim pair =
        claims_.both(own, claims_[question.others.guards_[occasion.other]->formulas[question.timeblock]]);
    if (pair.is_exact && pair.set != nothing) claim = pair;
  }
  occasion.example = calls_in(claims_.example_of(claim), formulas_);
  return occasion;
}

Occasion Logic::search(const Question& question, Claim claim) {
  Guesser guesser(formulas_, claims_, claims_.example_of(claim), budget_);
  const auto is_active = [&](const Guard* guard) { return guesser.is_active(*guard, question.timeblock); };
  const std::vector<const Guard*>& others = question.others.guards_;
  Occasion occasion;
  budget_.grant(steps_granted_to_a_search);
  budget_.attempt([&] {
    for (int guess = 0; guess < most_guesses && !occasion; ++guess, guesser.guess_again()) {
      if (!is_active(&question.guard)) continue;
      const auto other = static_cast<std::size_t>(std::ranges::find_if(others, is_active) - others.begin());
      if ((other < others.size()) == question.wants_another)
        occasion = {{question.timeblock}, calls_in(guesser.values(), formulas_), other};
    }
  });
  if (!occasion) unproven_.insert(question.guard.condition);
  return occasion;
}

Occasion Logic::never_together(const Guard& guard, const Alternatives& others) {
  Occasion occasion{active(guard).timeblocks};
  std::erase_if(occasion.timeblocks,
                [&](std::size_t timeblock) { return claim_of({guard, others, true, timeblock}).set != nothing; });
  return occasion;
}

bool Logic::is_never_without(const Guard& guard, const Alternatives& others) {
  for (std::size_t timeblock = 0; timeblock < guard.formulas.size(); ++timeblock) {
    if (claim_of({guard, others, false, timeblock}).set != nothing) return false;
  }
  return true;
}

}  // namespace gfc::scene
