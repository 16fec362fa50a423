#pragma once

#include <map>

#include "languages/scene/stages/formulas.h"
#include "support/bdd.h"

namespace gfc::scene {

/// The values of the unknowns for which something is true.
struct Claim {
  Set set = nothing;
  /// False where a derived unknown takes part, or one that stands in for work that was over the budget. An empty set
  /// is then still a proof, but a member may be one that no game can reach.
  bool is_exact = true;
};

/// Which values a call is taken to have.
enum class Values {
  any,
  /// A count is not negative. A flag is 0 or 1, unless it is tested for more.
  possible,
};

/// Formulas as decision diagrams. An unknown's cuts divide its values into stretches, and its bits number those.
class Claims {
 public:
  Claims(const Formulas& formulas, Values values, Budget& budget);

  Claim operator[](FormulaId formula) const { return of_formulas_[formula]; }
  Claim both(Claim left, Claim right) { return choose(left, right, {nothing}); }
  Claim either(Claim left, Claim right) { return choose(left, {everything}, right); }
  Claim negation(Claim claim) { return choose(claim, {nothing}, {everything}); }

  /// Values for the unknowns that decide it, by index, each as near to zero as is simple. The set must not be empty.
  std::map<std::uint32_t, double> example_of(Claim claim) const;
  /// The nearest value that the unknown can have.
  double clamped(std::uint32_t unknown, double value) const;

 private:
  /// The stretch that holds zero has the number 0, and those below it are negative, in two's complement.
  struct Field {
    /// The least value, the cuts, and the first that is too great.
    std::vector<double> edges;
    std::int64_t negatives = 0;
    std::uint32_t width = 0;
    /// The most significant; absent until a formula needs it.
    std::optional<Bit> first_bit;
  };

  static Field field_of(const Unknown& unknown, Values values);
  Claim claim_of(const Formula& formula);
  Set below(std::uint32_t unknown, double cut);
  Bit take_bits(std::uint32_t count);
  Claim choose(Claim condition, Claim inside, Claim outside);

  const Formulas& formulas_;
  Budget& budget_;
  Bdd sets_;
  std::vector<Field> fields_;
  /// By their first bits.
  std::map<Bit, std::uint32_t> unknowns_;
  Bit next_bit_;
  /// A bit of its own for each choice that was over the budget.
  std::map<std::array<Set, 3>, Set> stand_ins_;
  std::vector<Claim> of_formulas_;
};

}  // namespace gfc::scene
