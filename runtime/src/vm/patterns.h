#pragma once

#include <span>

#include "machine.h"

/// Going from step to step takes longer than most instructions do, and so does passing a value through memory. So one
/// function does a common sequence of instructions, which is called a *pattern*, and the decoder covers each routine
/// with the cheapest patterns that fit. Every instruction keeps its own Step, which holds its operands and may be the
/// target of a jump.
namespace gfc::runtime::bytecode {

/// The instructions that the decoder makes, beside those of a file.
namespace made {
constexpr Op beyond_file(std::uint32_t number) { return Op{static_cast<std::uint32_t>(Op::count) + number}; }

/// Stores its first number in its first slot.
inline constexpr Op set = beyond_file(0);
/// Branches on whether its operand lies from its first number to that plus its second, counting round from the
/// greatest word to 0. Any comparison of an int with a constant can be put so.
inline constexpr Op test = beyond_file(1);
/// Adds its second number to its first slot, and ends the run, as nearly every tick does with its own count.
inline constexpr Op count_and_finish = beyond_file(2);
/// A `call_extern` whose plan `is_plain`.
inline constexpr Op call_plain = beyond_file(3);
/// result, a, b, bool: a division of floats that gives 0 if the bool is true, as `normalize` has for each part.
inline constexpr Op divide_unless = beyond_file(4);
inline constexpr Op end = beyond_file(5);
}  // namespace made

constexpr bool is_select(Op op) { return op == Op::select || op == Op::select_bool; }
constexpr bool is_fork(Op op) { return op == Op::branch || op == made::test; }
constexpr bool has_result(Op op) { return is_computation(op) || is_select(op) || op == made::divide_unless; }
constexpr bool has_bool_result(Op op) { return gives_bool(op) || op == Op::select_bool; }
constexpr bool has_bool_operand(Op op) { return takes_bools(op) || is_select(op) || op == Op::branch; }
constexpr bool has_real_result(Op op) {
  return (op >= Op::add_real && op <= Op::canonical && op != Op::negate && op != Op::to_integer) ||
         op == made::divide_unless;
}
constexpr bool has_real_operand(Op op) {
  return (has_real_result(op) && op != Op::to_real) || op == Op::to_integer ||
         (op >= Op::equal_real && op <= Op::less_or_equal_real);
}
/// Whether the next instruction never follows it.
constexpr bool leaves(Op op) {
  return (is_terminator(op) && op < Op::count) || op == made::test || op == made::count_and_finish;
}

/// Where an instruction finds an operand. Its operands are its second and third slots; a branch's is moved there.
enum class Source : std::uint32_t {
  slot,
  /// A constant, which is among the step's numbers.
  number,
  /// The slot that the result goes to.
  own,
  /// Where the part before had this operand, or the word after that, as the parts of a vec are.
  same,
  beside,
  /// Among the Results.
  last,
  earlier
};

/// Where a result goes, apart from the Results.
enum class Store : std::uint32_t {
  slot,
  /// The word after that of the part before.
  beside,
  /// Only the later parts of the pattern need it.
  none
};

/// One instruction of a pattern.
struct Part {
  static constexpr std::uint32_t op_bits = 6, source_bits = 3;
  static_assert(static_cast<std::uint32_t>(made::end) <= 1U << op_bits);

  Part() = default;
  constexpr explicit Part(Op op, Source first = Source::slot, Source second = Source::slot, Store store = Store::slot)
      : bits(static_cast<std::uint16_t>(
            static_cast<std::uint32_t>(op) |
            (static_cast<std::uint32_t>(first) |
             (static_cast<std::uint32_t>(second) | static_cast<std::uint32_t>(store) << source_bits) << source_bits)
                << op_bits)) {}

  constexpr Op op() const { return Op{bits % (1U << op_bits)}; }
  constexpr Source source(std::size_t operand) const {
    return Source{(std::uint32_t{bits} >> (op_bits + source_bits * operand)) % (1U << source_bits)};
  }
  constexpr Store store() const { return Store{std::uint32_t{bits} >> (op_bits + 2 * source_bits)}; }

  std::uint16_t bits = 0;
};

/// In parts. After a branch or a test, a pattern goes on with the side that is called `otherwise`.
inline constexpr std::size_t longest_pattern = 8;

/// They are numbered, and those that start with one instruction have the numbers from `first_pattern` of that, up to
/// `first_pattern` of the next. Where none fits, `function_for` has the instruction's function.
std::size_t first_pattern(Op op);
std::span<const Part> parts_of_pattern(std::size_t number);
Step::Run function_of_pattern(std::size_t number);

}  // namespace gfc::runtime::bytecode
