#pragma once

#include <span>

#include "ir/builder.h"
#include "ir/library.h"
#include "languages/sbl/typed/code.h"

namespace gfc::sbl {

/// A built-in function, such as `clamp`. Its one entry serves the checker, lowering, the editor and the manual's test.
struct Builtin {
  /// What all of its arguments are.
  enum class Takes {
    ints,
    floats,
    vectors,
    /// Ints, or else all made floats.
    numbers,
    /// A number, a bool or an enum.
    countable,
    /// An array, which is not read: the function is given its length.
    array,
    /// Any number of values.
    anything,
  };
  /// Where its instructions go.
  struct Output {
    ir::Builder& out;
    ir::Library& library;
  };

  std::string_view name;
  std::vector<std::string> parameters;
  /// Markdown.
  std::string_view documentation;
  Takes takes;
  /// Absent where it is that of the numbers which it takes.
  std::optional<Type> result;
  Operand (*write)(Output output, const std::vector<Operand>& arguments);

  /// `clamp(x, low, high)`.
  std::string usage() const;
};

std::span<const Builtin> builtins();
/// Null where there is none.
const Builtin* find_builtin(std::string_view name);

/// Writes a checked call, whose arguments have these values.
Operand apply_builtin(Builtin::Output output, const typed::Expression& call, std::vector<Operand> arguments);

}  // namespace gfc::sbl
