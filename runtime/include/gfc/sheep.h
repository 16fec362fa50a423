#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <variant>
#include <vector>

/// The conditions on a scene's sections, compiled to postfix.
namespace gfc::runtime::sheep {

/// Files store these numbers, so they keep this order.
enum class Op : std::uint32_t {
  integer,
  real,
  text,
  call,
  negate,
  logical_not,
  multiply,
  divide,
  remainder,
  add,
  subtract,
  less,
  less_or_equal,
  greater,
  greater_or_equal,
  equal,
  not_equal,
  logical_and,
  logical_or,
};

struct Step {
  Op op;
  /// The number to push, or how many arguments a call takes.
  double number = 0;
  /// The text to push, or the function to call.
  std::string text;
};

/// An empty condition always holds.
using Condition = std::vector<Step>;

using Value = std::variant<std::int32_t, double, std::string>;
/// The game's answer to a call. The function's name is spelled as in the source.
using Host = std::function<Value(std::string_view function, std::span<const Value> arguments)>;

/// How many values the step takes off the stack, before it pushes one.
std::size_t operand_count(const Step& step);
/// Whether every step finds its operands, and one value is left.
bool is_well_formed(const Condition& condition);
/// What the step pushes, given the `operand_count` values that it takes.
Value evaluate(const Step& step, std::span<const Value> operands, const Host& host);
/// For a well-formed condition. Every call is made, in written order. A division by zero gives zero.
bool holds(const Condition& condition, const Host& host);

/// Names in scenes and in Sheep ignore the case of ASCII and Latin-1 letters. They are in UTF-8.
std::string folded(std::string_view name);

}  // namespace gfc::runtime::sheep
