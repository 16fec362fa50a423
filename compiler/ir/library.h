#pragma once

#include <map>

#include "ir/builder.h"

namespace gfc::ir {

/// The mathematics that no processor gives the same bits for, written in the IR's exact operations so that every
/// engine and target agrees. Angles are in degrees.
class Library {
 public:
  enum class Routine { floor, sin, cos, atan2 };

  /// Works the value out now if the arguments, which are floats, are constants. Else adds the routine to the builder's
  /// module, once, and calls it.
  Operand apply(Builder& builder, Routine routine, const std::vector<Operand>& arguments);

 private:
  std::map<Routine, FunctionId> functions_;
};

/// The first state of a monster's generator.
Operand random_seed(Builder& builder, Operand id, Operand seed);
/// An int from `low` up to but not including `high`; `low` if there is none.
Operand random_integer(Builder& builder, Operand low, Operand high);
/// A float from 0 up to but not including 1.
Operand random_fraction(Builder& builder);

/// For two ints or two floats. If they are unordered, these give the first.
Operand lesser(Builder& builder, Operand first, Operand second);
Operand greater(Builder& builder, Operand first, Operand second);
Operand absolute(Builder& builder, Operand number);

}  // namespace gfc::ir
