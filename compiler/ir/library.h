#pragma once

#include <map>

#include "ir/builder.h"

namespace gfc::ir {

/// The mathematics that no processor gives the same bits for, written in the IR's exact operations so that every
/// engine and target agrees. Angles are in degrees.
class Library {
 public:
  /// From `pow` on, each is within 2 ulp of the true value for all floats, except as `lerp` says, and treats zeros,
  /// infinities and NaN as C does.
  enum class Routine {
    floor,
    sin,
    cos,
    atan2,
    /// (x, y). Exact where a float can hold the true value.
    pow,
    exp,
    /// The natural one.
    log,
    /// At an odd multiple of 90 it is infinite, with the angle's sign. At a multiple of 180 other than -0 it is +0.
    tan,
    asin,
    acos,
    /// Halves go away from zero.
    round,
    ceil,
    /// (x, y). Exact, with the sign of x: C's fmodf.
    remainder,
    /// (a, b, t). Exactly a where t is 0 or b equals a, and exactly b where t is 1. For finite ends and a t from 0 to 1
    /// it lies between the ends, and is within 2 ulp: of the true value, or of the larger end if their signs differ.
    /// It moves one way as t grows, except that it may step back by that error as t reaches a half.
    lerp,
  };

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
/// A float from `low` up to but not including `high`; `low` if there is none. It always draws one `random_fraction`.
Operand random_real(Builder& builder, Operand low, Operand high);

/// For two ints or two floats. If they are unordered, these give the first.
Operand lesser(Builder& builder, Operand first, Operand second);
Operand greater(Builder& builder, Operand first, Operand second);
Operand absolute(Builder& builder, Operand number);

}  // namespace gfc::ir
