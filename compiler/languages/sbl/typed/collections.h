#pragma once

#include "ir/builder.h"

/// What arrays, lists and structs do, as instructions. Where its operands are constants, each gives a constant.
///
/// A list keeps zeros beyond its length, so that equal lists are equal bytes in a save. Nothing relies on that, since
/// the game need not do the same.
namespace gfc::sbl {

using ir::Operand;
using ir::Type;

/// The first value of a variable that declares none. No operand where that is all zeros.
Operand default_value_of(ir::Builder& out, Type type);

/// An array or a list, from elements that convert to its own.
Operand make_array(ir::Builder& out, Type type, std::vector<Operand> elements);
/// A list with the elements of an array, or of another list, which must fit in it.
Operand make_list(ir::Builder& out, Type list, Operand items);

/// These are for an array or a list. A list's length traps if it is out of range, as the game could make it.
Operand length_of(ir::Builder& out, const ir::Place& items);
/// The index must be in range.
ir::Place element_of(const ir::Module& module, ir::Place items, Operand index);
/// Traps unless it is.
void check_index(ir::Builder& out, const ir::Place& items, Operand index);

/// For two values of any one type.
Operand are_equal(ir::Builder& out, const ir::Place& first, const ir::Place& second);
Operand contains(ir::Builder& out, Operand items, Operand element);

/// Gives whether there was room.
Operand push(ir::Builder& out, const ir::Place& list, Operand element);
/// The elements after it move down.
void remove(ir::Builder& out, const ir::Place& list, Operand index);
Operand zeroed_local(ir::Builder& out, Type type);

}  // namespace gfc::sbl
