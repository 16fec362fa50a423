#pragma once

#include "languages/sbl/check/body_checker.h"

/// What to write instead, for the names and the values that people bring from other languages. Each text that these
/// give is empty, or else starts with `; ` and goes at the end of a message.
namespace gfc::sbl {

/// Each reports a name that means nothing here, if it knows what was meant, and else gives false. Such a name is no
/// slip for another, however near they are.
bool report_foreign_value(BodyChecker& body, Span name);
bool report_foreign_function(BodyChecker& body, Span name);
bool report_foreign_type(Diagnostics& diagnostics, Span name);

/// For a value of one type where the other is needed.
std::string_view advice_for_conversion(const Program& program, Type from, Type wanted);
std::string_view advice_for_operator(const Program& program, ir::Op op, Type left, Type right);
/// For a place that cannot be changed. `symbol` is the declaration that it is part of, or null.
std::string_view advice_for_assignment(const typed::Expression& place, const Symbol* symbol);
/// For a `.name` or a `.name(…)` that the type lacks.
std::string advice_for_member(const Program& program, Type type, std::string_view name, bool is_call);

}  // namespace gfc::sbl
