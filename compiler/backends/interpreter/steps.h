#pragma once

#include <array>
#include <cstring>

#include "ir/abi/descriptors.h"
#include "ir/instructions.h"

/// The interpreter's code. Each step does its work and then calls the next, which an optimising compiler makes a jump.
/// Nothing rests on that: such a chain is cut wherever it could grow long.
namespace gfc::ir {

/// Where an operand is. A function's first two parameters, which are `work` and its result where it has one, have bases
/// of their own if they are references. The slot of any later reference holds an address.
struct Slot {
  enum Base : std::uint32_t { first_reference, second_reference, stack, frame, self, constants, base_count };

  Base base = constants;
  std::uint32_t offset = 0;
};

/// Those of a function that is under way.
struct Bases {
  std::array<std::byte*, Slot::base_count> of;

  std::byte* operator[](Slot slot) const { return of[slot.base] + slot.offset; }
};

class ForeignFunction;

struct Step {
  /// Gives the step that ended the chain, or null once the entry point has returned.
  using Run = const Step* (*)(const Step* step, const Bases& bases);

  /// What the rarer steps need.
  struct Detail {
    const Instruction* instruction;
    /// The instruction's own, and then its place's root, owner and indices.
    std::vector<Slot> operands;
    /// By a switch's operand.
    std::vector<const Step*> successors;
    const ForeignFunction* callee = nullptr;
  };

  Run run;
  Slot result, first, second, third;
  std::array<const Step*, 2> successors{};
  const Detail* detail = nullptr;
};

namespace steps {

/// Going from step to step takes longer than most of them do, so a pure instruction can bring another with it.
struct Computation {
  Step::Run once;
  /// Also does the next step, which is of the same kind, as are the halves of vec arithmetic.
  Step::Run twice;
  /// Only for a comparison.
  Step::Run and_branch = nullptr;
};
/// By the type of its last operand.
const Computation& computation(Op op, Type type);
/// `first` is the array, or for a store the value, and `second` the index. `third.offset` is the distance between
/// elements.
Step::Run load_element(Type type);
Step::Run store_element(Type type);

const Step* jump(const Step* step, const Bases& bases);
const Step* branch(const Step* step, const Bases& bases);
const Step* switch_on(const Step* step, const Bases& bases);

/// These end the chain: to start another at the first successor; for the Machine to do the step; and for good.
const Step* cut(const Step* step, const Bases& bases);
const Step* ask_machine(const Step* step, const Bases& bases);
const Step* finish(const Step* step, const Bases& bases);

}  // namespace steps

}  // namespace gfc::ir
