// Checks calls of built-in functions.

#include <algorithm>

#include "core/decimal_comma.h"
#include "languages/sbl/check/body_checker.h"
#include "languages/sbl/typed/builtins.h"

namespace gfc::sbl {
namespace {

typed::Expression check_builtin_argument(BodyChecker& body, const Builtin& builtin, const syntax::Expression& written) {
  using enum Builtin::Takes;
  if (builtin.takes == ints) return check_value(body, written, Type::integer);
  if (builtin.takes == floats) return check_value(body, written, Type::real);
  if (builtin.takes == vectors) return check_value(body, written, Type::vector);

  typed::Expression value = builtin.takes == array ? check_place(body, written) : check_value(body, written);
  if (value.is_error()) return value;
  const sbl_kind kind = body.program.tables.types[value.type].kind;
  std::string_view wanted;
  if (builtin.takes == array && kind != SBL_ARRAY) wanted = "an array";
  if (builtin.takes == numbers && !is_number(value.type)) wanted = "numbers";
  if (builtin.takes == countable && !is_number(value.type) && kind != SBL_BOOL && kind != SBL_ENUM)
    wanted = "a number, a bool or an enum";
  if (wanted.empty()) return value;
  body.report(codes::sbl::wrong_type, written.span, "`{}` takes {}, but this is {}", builtin.name, wanted,
              body.program.describe(value.type));
  return error_with(std::move(value));
}

}  // namespace

typed::Expression check_builtin_call(BodyChecker& body, const Builtin& builtin, const syntax::Call& call, Span span) {
  body.program.references.push_back({Reference::Kind::built_in_function, call.callee});
  const std::size_t given = call.arguments.size(), wanted = builtin.parameters.size();
  if (builtin.takes == Builtin::Takes::anything) {
    warn_of_decimal_commas(body, call);
  } else if (given != wanted) {
    Diagnostic& diagnostic = body.report(codes::sbl::wrong_arguments, span, "`{}` takes {}, but is given {}",
                                         builtin.usage(), counted(wanted, "argument"), given);
    if (given > wanted) mention_decimal_comma(diagnostic, span);
    return error_with();
  }
  std::vector<typed::Expression> arguments;
  arguments.reserve(given);
  for (const syntax::Argument& argument : call.arguments)
    arguments.push_back(check_builtin_argument(body, builtin, argument.value));
  if (std::ranges::any_of(arguments, &typed::Expression::is_error)) return error_in(std::move(arguments));
  const bool has_real = std::ranges::count(arguments, Type::real, &typed::Expression::type) != 0;
  return {call.callee, builtin.result.value_or(has_real ? Type::real : Type::integer),
          typed::BuiltinCall{&builtin, std::move(arguments)}};
}

}  // namespace gfc::sbl
