#include "languages/scene/stages/logic.h"

#include <algorithm>
#include <cmath>
#include <random>
#include <set>

#include <gfc/scene_stage.h>

#include "support/text.h"

namespace gfc::scene {
namespace {

namespace sheep = runtime::sheep;

constexpr std::size_t first_steps = 200'000;
constexpr std::size_t steps_granted_to_a_search = 2'000;
constexpr int most_guesses = 200;

std::vector<std::string> describe_values(const std::map<std::uint32_t, double>& values, const Formulas& formulas) {
  std::vector<std::string> results;
  for (const auto& [unknown, value] : values)
    std::ranges::move(formulas.describe(unknown, value), std::back_inserter(results));
  return results;
}

double number_in(const sheep::Value& value) {
  if (const auto* whole = std::get_if<std::int32_t>(&value)) return *whole;
  const auto* real = std::get_if<double>(&value);
  return real != nullptr && std::abs(*real) <= INT32_MAX ? *real : 0;
}

/// Runs conditions with guessed values for their calls. The first guess is the hint, and later ones stray from it.
class Guesser {
 public:
  Guesser(const Formulas& formulas, const Claims& claims, std::map<std::uint32_t, double> hint, Budget& budget)
      : formulas_(formulas), claims_(claims), hint_(std::move(hint)), budget_(budget) {}

  bool is_active(const Guard& guard, std::size_t timeblock) {
    budget_.spend(1 + guard.condition->size());
    if (guard.formulas[timeblock] == never) return false;
    // The lines of a section share one evaluation of its condition, and so its random numbers.
    const auto [entry, is_new] = results_.try_emplace(guard.condition);
    if (is_new) entry->second = holds(*guard.condition, formulas_.timeblocks().all()[timeblock]);
    return entry->second;
  }

  std::vector<std::string> example() const {
    std::vector<std::string> results = describe_values(values_, formulas_);
    results.insert(results.end(), other_results_.begin(), other_results_.end());
    return results;
  }

  void guess_again() {
    values_.clear();
    results_.clear();
    computed_calls_.clear();
    other_results_.clear();
    ++round_;
  }

 private:
  bool holds(const sheep::Condition& condition, std::string_view timeblock) {
    if (seen_.insert(&condition).second) {
      for (const sheep::Step& step : condition) {
        if (step.op == sheep::Op::integer || step.op == sheep::Op::real) numbers_.push_back(std::floor(step.number));
      }
    }
    return sheep::holds(condition, [&](std::string_view name, std::span<const sheep::Value> arguments) {
      if (const auto asked = runtime::scene::timeblock_asked(name, arguments))
        return sheep::Value(std::int32_t{asked == timeblock});
      const FunctionSchema* function = find_named(functions(), name);
      if (function != nullptr && function->calls == Calls::random) return draw(*function, arguments);
      const auto answer =
          formulas_.answer(name, arguments, [this](std::uint32_t unknown) { return value_of(unknown); });
      return answer ? *answer : guess_computed_call(call_text(name, arguments), function);
    });
  }

  double near_a_number() {
    const double number = numbers_[random_() % numbers_.size()];
    const double sign = random_() % 4 == 0 ? -1 : 1;
    return sign * number + static_cast<double>(random_() % 3) - 1;
  }

  double value_of(std::uint32_t unknown) {
    const auto [entry, is_new] = values_.try_emplace(unknown, hint_[unknown]);
    if (is_new && round_ != 0 && random_() % 3 != 0) {
      const std::size_t options = formulas_.unknowns()[unknown].options.size();
      entry->second =
          options != 0 ? static_cast<double>(random_() % (options + 1)) : claims_.clamped(unknown, near_a_number());
    }
    return entry->second;
  }

  /// Any function that returns a number can return 0 or 1.
  sheep::Value guess_computed_call(const std::string& call, const FunctionSchema* function) {
    const auto [entry, is_new] = computed_calls_.try_emplace(lower_case(call));
    if (is_new) {
      const bool is_text = function != nullptr && function->answer == Answer::text;
      entry->second = is_text ? sheep::Value("") : static_cast<std::int32_t>(random_() % 2);
      other_results_.push_back(describe_result(call, entry->second));
    }
    return entry->second;
  }

  sheep::Value draw(const FunctionSchema& function, std::span<const sheep::Value> bounds) {
    constexpr std::uint32_t steps = 16;
    const double lower = number_in(bounds[0]), upper = std::max(lower, number_in(bounds[1]));
    const double evenly = lower + (upper - lower) * static_cast<double>(random_() % (steps + 1)) / steps;
    const double number = random_() % 2 == 0 ? evenly : std::clamp(near_a_number(), lower, upper);
    sheep::Value value = function.answer == Answer::real ? sheep::Value(number) : static_cast<std::int32_t>(number);
    other_results_.push_back(describe_result(call_text(function.name, bounds), value));
    return value;
  }

  const Formulas& formulas_;
  const Claims& claims_;
  std::map<std::uint32_t, double> hint_, values_;
  /// Whether each condition holds under this guess.
  std::map<const sheep::Condition*, bool> results_;
  /// By the call's text in lower case.
  std::map<std::string, sheep::Value> computed_calls_;
  /// Those of computed calls and random numbers, which no unknown stands for.
  std::vector<std::string> other_results_;
  Budget& budget_;
  /// Guesses lie near these, which come from the conditions in `seen_`.
  std::vector<double> numbers_{0, 1, 2};
  std::set<const sheep::Condition*> seen_;
  /// Its numbers are the same on every machine.
  std::minstd_rand random_;
  int round_ = 0;
};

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

bool Logic::is_shown_active(const Guard& guard) {
  const auto is_shown = [&](FormulaId formula) { return claims_[formula].is_exact && claims_[formula].set != nothing; };
  return std::ranges::any_of(guard.formulas, is_shown) || active(guard);
}

Claim Logic::premise_of(const Question& question) {
  const Claim own = claims_[question.guard.formulas[question.timeblock]];
  if (question.exceptions == nullptr) return own;
  return claims_.both(own, claims_.negation(question.exceptions->any_in(question.timeblock)));
}

Claim Logic::claim_of(const Question& question) {
  const Claim premise = premise_of(question);
  if (premise.set == nothing) return premise;
  const Claim another = question.others.any_in(question.timeblock);
  return claims_.both(premise, question.wants_another ? another : claims_.negation(another));
}

Occasion Logic::find(Question question) {
  Occasion occasion;
  bool is_unsettled = false;
  // Timeblocks that ask the same have the same answer.
  std::map<std::tuple<FormulaId, Set, Set>, Occasion> searched;
  for (; question.timeblock < question.guard.formulas.size(); ++question.timeblock) {
    const Claim claim = claim_of(question);
    if (claim.set == nothing) continue;
    if (!claim.is_exact) {
      const auto [entry, is_new] = searched.try_emplace(
          {question.guard.formulas[question.timeblock], question.others.any_in(question.timeblock).set, claim.set});
      Occasion& found = entry->second;
      if (is_new) found = search(question, claim);
      is_unsettled = is_unsettled || !found;
      if (!found) continue;
      if (!occasion) occasion = {{}, found.example, found.other};
    } else if (!occasion) {
      occasion = read_off(question, claim);
    }
    occasion.timeblocks.push_back(question.timeblock);
  }
  occasion.is_unsettled = is_unsettled;
  return occasion;
}

/// The example of an exact claim that is not empty.
Occasion Logic::read_off(const Question& question, Claim claim) {
  Occasion occasion;
  if (question.wants_another) {
    const Claim premise = premise_of(question);
    const auto& so_far = question.others.so_far_;
    const auto first = std::ranges::partition_point(so_far, [&](const std::vector<Claim>& any) {
      return claims_.both(premise, any[question.timeblock]).set == nothing;
    });
    occasion.other = static_cast<std::size_t>(first - so_far.begin());
    const Claim pair =
        claims_.both(premise, claims_[question.others.guards_[occasion.other]->formulas[question.timeblock]]);
    if (pair.is_exact && pair.set != nothing) claim = pair;
  }
  occasion.example = describe_values(claims_.example_of(claim), formulas_);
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
      if (question.exceptions != nullptr && std::ranges::any_of(question.exceptions->guards_, is_active)) continue;
      const auto other = static_cast<std::size_t>(std::ranges::find_if(others, is_active) - others.begin());
      if ((other < others.size()) == question.wants_another)
        occasion = {{question.timeblock}, guesser.example(), other};
    }
  });
  return occasion;
}

Occasion Logic::never_together(const Guard& guard, const Alternatives& others) {
  Occasion occasion{active(guard).timeblocks};
  bool is_exact = true;
  std::erase_if(occasion.timeblocks, [&](std::size_t timeblock) {
    const Claim claim = claim_of({guard, others, true, timeblock});
    is_exact = is_exact && claim.is_exact;
    return claim.set != nothing;
  });
  occasion.is_unsettled = !is_exact && together(guard, others).is_unsettled;
  return occasion;
}

bool Logic::is_never_without(const Guard& guard, const Alternatives& others) {
  for (std::size_t timeblock = 0; timeblock < guard.formulas.size(); ++timeblock) {
    if (claim_of({guard, others, false, timeblock}).set != nothing) return false;
  }
  return true;
}

}  // namespace gfc::scene
