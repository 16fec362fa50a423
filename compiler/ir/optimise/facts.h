#pragma once

#include "ir/module.h"
#include "ir/optimise/ranges.h"

namespace gfc::ir {

/// What is known of a function's scalars at one point: each one's range, and what it is a copy of. Only the latest few
/// are remembered, so that no operation's time grows with the function.
class Facts {
 public:
  Facts(const Module& flat, const Function& function) : flat_(&flat), function_(&function) {}

  /// Simplifies the instruction, and moves past it. False if it would change nothing.
  bool apply(Instruction& instruction);
  /// The only successor that a terminator can go to, once it has been applied.
  std::optional<BlockId> decide(const Instruction& terminator) const;
  /// Moves to the successor at `index` of the block's terminator.
  void follow(const Block& block, std::size_t index);

  /// `live` is sorted. What is not on the stack is always kept.
  void keep_only(const std::vector<LocalId>& live);
  /// Keeps what holds whichever way the point was reached.
  void join(const Facts& other);

 private:
  struct Fact {
    Operand subject;
    Range range;
    /// No operand unless it is a copy.
    Operand original;
  };

  const Fact* find(const Operand& operand) const;
  Range range_of(const Operand& operand) const;
  Range range_of(const Instruction& pure) const;
  void substitute(Instruction& instruction) const;
  void forget_what_changes(const Instruction& instruction);
  void learn(const Fact& fact);
  void narrow_to(const Operand& operand, Range range);

  const Module* flat_;
  const Function* function_;
  std::vector<Fact> facts_;
};

}  // namespace gfc::ir
