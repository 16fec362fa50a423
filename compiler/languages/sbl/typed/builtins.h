#pragma once

#include <span>

#include "languages/sbl/typed/operators.h"

namespace gfc::sbl {

/// A built-in function, such as `clamp`. Its one entry serves the checker, lowering, the editor and the manual's test.
struct Builtin {
  /// What all of its arguments are.
  enum class Takes {
    floats,
    /// All vecs, or all vec3s.
    vectors,
    vec3s,
    /// Two floats or two vectors, and then a float.
    ends_and_share,
    /// Ints, or else all made floats.
    numbers,
    /// A number, a bool or an enum.
    countable,
    /// An array or a list, which is not read: the function is given its length.
    array,
    /// Any number of values.
    anything,
  };

  std::string_view name;
  std::vector<std::string> parameters;
  /// Markdown.
  std::string_view documentation;
  Takes takes;
  /// Absent where it is that of the numbers or the vectors which it takes.
  std::optional<Type> result;
  Operand (*write)(Output output, const std::vector<Operand>& arguments);

  /// `clamp(x, low, high)`.
  std::string usage() const;
};

std::span<const Builtin> builtins();
/// Null where there is none.
const Builtin* find_builtin(std::string_view name);

/// Writes a checked call, whose arguments have these values.
Operand apply_builtin(Output output, const typed::Expression& call, std::vector<Operand> arguments);

}  // namespace gfc::sbl
