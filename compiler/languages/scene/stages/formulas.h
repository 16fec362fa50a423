#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <unordered_map>

#include <gfc/sheep.h>

#include "languages/scene/functions.h"
#include "languages/scene/timeblocks.h"

namespace gfc::scene {

/// A call, spelled so that the same call has the same text but for letter case: `GetFlag("x")`.
std::string call_text(std::string_view function, std::span<const runtime::sheep::Value> arguments);

/// How many calls' results a message gives as its example.
inline constexpr std::size_t most_results_named = 4;
/// "`GetFlag("x")` is 1".
std::string describe_result(std::string_view call, const runtime::sheep::Value& result);

/// A number that only the running game knows.
struct Unknown {
  /// What its values stand for.
  enum class Form {
    /// The result of `call`.
    number,
    /// Which of `options` the string is that `call` returns, counting from 1. Any other value is none of them.
    text,
    /// Which of the calls in `options` is true, counted in the same way. They are all of one exclusive function.
    selection,
  };

  /// Empty for a random number, and for one that is derived from others, such as `a * b`, whose tie to those is
  /// forgotten.
  std::string call;
  /// Absent unless it is a known function's.
  std::optional<Answer> answer;
  bool is_whole;
  Form form = Form::number;
  std::vector<std::string> options;
  /// Where the ranges that it is tested for begin and end.
  std::set<double> cuts;
  /// Some test makes sense only if it can be above 1.
  bool is_tested_above_one = false;
};

/// An index into `Formulas::all`.
using FormulaId = std::uint32_t;
inline constexpr FormulaId never = 0;
inline constexpr FormulaId always = 1;

struct Formula {
  enum class Kind { constant, within, negation, both, either } kind;
  /// Earlier formulas. For `within`, the first is an unknown, which is at least `from` and less than `to`.
  std::uint32_t first = 0;
  std::uint32_t second = 0;
  double from = 0;
  double to = 0;

  auto operator<=>(const Formula&) const = default;
};

/// When a line is active.
struct Guard {
  const runtime::sheep::Condition* condition;
  /// One for each timeblock, and `never` where the line does not count.
  std::vector<FormulaId> formulas;
};

/// Restates conditions as logic over ranges of unknowns. The same expression always gives the same formula.
/// Arithmetic on an unknown is taken not to overflow.
class Formulas {
 public:
  explicit Formulas(const Timeblocks& timeblocks);

  /// `timeblock` is the only one in which the file counts, or empty.
  Guard guard_of(const runtime::sheep::Condition& condition, std::string_view timeblock);

  const Timeblocks& timeblocks() const { return timeblocks_; }
  const std::vector<Formula>& all() const { return formulas_; }
  const std::vector<Unknown>& unknowns() const { return unknowns_; }
  /// What a call returns, given the value of each unknown. Nothing for a call that no formula has, because its
  /// arguments are computed.
  std::optional<runtime::sheep::Value> answer(std::string_view function,
                                              std::span<const runtime::sheep::Value> arguments,
                                              const std::function<double(std::uint32_t)>& value_of) const;
  /// The calls' results that a value of an unknown stands for, each as "`GetFlag("x")` is 1".
  std::vector<std::string> describe(std::uint32_t unknown, double value) const;

 private:
  class Translator;

  FormulaId add(const Formula& formula);
  FormulaId within(std::uint32_t unknown, double from, double to);
  FormulaId negation(FormulaId formula);
  FormulaId join(Formula::Kind kind, FormulaId left, FormulaId right);
  std::uint32_t unknown_for(const std::string& key, Unknown unknown);
  /// The value of the unknown that stands for this option, in any letter case.
  std::uint32_t option_for(std::uint32_t unknown, const std::string& option);

  const Timeblocks& timeblocks_;
  std::vector<Formula> formulas_;
  std::map<Formula, FormulaId> formula_ids_;
  std::vector<Unknown> unknowns_;
  std::unordered_map<std::string, std::uint32_t> unknown_ids_;
  std::map<std::pair<std::uint32_t, std::string>, std::uint32_t> option_values_;
};

}  // namespace gfc::scene
