#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <unordered_map>

#include <gfc/sheep.h>

#include "scene/schema.h"
#include "scene/timeblocks.h"

namespace gfc::scene {

/// A call, spelled so that the same call has the same text but for letter case: `GetFlag("x")`.
std::string call_text(std::string_view function, std::span<const runtime::sheep::Value> arguments);

/// A number that only the running game knows.
struct Unknown {
  /// Empty for one that is derived from others, such as `a * b`. Its tie to those is forgotten.
  std::string call;
  /// Absent unless it is a known function's.
  std::optional<Answer> answer;
  bool is_whole;
  /// Where the ranges that it is tested for begin and end.
  std::set<double> cuts;
  /// Some test makes sense only if it can be negative, or above 1.
  bool is_tested_below_zero = false;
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
  std::optional<std::uint32_t> find_call(std::string_view function,
                                         std::span<const runtime::sheep::Value> arguments) const;

 private:
  class Translator;

  FormulaId add(const Formula& formula);
  FormulaId within(std::uint32_t unknown, double from, double to);
  FormulaId negation(FormulaId formula);
  FormulaId join(Formula::Kind kind, FormulaId left, FormulaId right);
  std::uint32_t unknown_for(const std::string& key, Unknown unknown);

  const Timeblocks& timeblocks_;
  std::vector<Formula> formulas_;
  std::map<Formula, FormulaId> formula_ids_;
  std::vector<Unknown> unknowns_;
  std::unordered_map<std::string, std::uint32_t> unknown_ids_;
};

}  // namespace gfc::scene
