#pragma once

#include "languages/sbl/check/expressions.h"

/// `test` blocks, and what can be written only in them.
namespace gfc::sbl {

/// Adds a monster for the test to the module. `test` must not move while the program lives.
void lower_test(Program& program, const syntax::Test& written, FileScope& file, Test& test);

Value lower_spawn(Body& body, const syntax::Expression& spawn);
void lower_expect(Body& body, const syntax::Statement& statement);
/// A variable at the top of a test. It is a field, so that stand-ins can reach it from inside any monster's tick.
void declare_test_variable(Body& body, const syntax::Variable& written, std::optional<Type> type, Value value);
/// `handle.member`.
std::optional<Expressions::Location> locate_member(Body& body, Operand handle, const syntax::Word& member);
/// False if the statement is not `map(…)` in a test.
bool lower_map(Body& body, const syntax::Expression& statement);

}  // namespace gfc::sbl
