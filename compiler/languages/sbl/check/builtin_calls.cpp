// Checks calls of built-in functions.

#include <algorithm>

#include "core/decimal_comma.h"
#include "languages/sbl/check/body_checker.h"
#include "languages/sbl/typed/builtins.h"

namespace gfc::sbl {
namespace {

/// `first` is the type of the call's first argument, if this is a later one and that has no error.
typed::Expression check_builtin_argument(BodyChecker& body, const Builtin& builtin, const syntax::Expression& written,
                                         std::size_t position, std::optional<Type> first) {
  using enum Builtin::Takes;
  if (builtin.takes == floats || (builtin.takes == ends_and_share && position == 2))
    return check_value(body, written, Type::real);
  if (builtin.takes == vec3s) return check_value(body, written, Type::vector3);
  if (builtin.takes == vectors || builtin.takes == ends_and_share) {
    if (position > 0) return check_value(body, written, first);
    typed::Expression value = check_value(body, written);
    if (ir::Types::is_vector(value.type)) return value;
    return convert(body, std::move(value), builtin.takes == vectors ? Type::vector : Type::real, written.span);
  }

  typed::Expression value = builtin.takes == array ? check_place(body, written) : check_value(body, written);
  if (value.is_error()) return value;
  const sbl_kind kind = body.program.tables.types[value.type].kind;
  std::string_view wanted;
  if (builtin.takes == array && kind != SBL_ARRAY && kind != SBL_LIST) wanted = "an array or a list";
  if (builtin.takes == numbers && !is_number(value.type)) wanted = "numbers";
  if (builtin.takes == countable && !is_number(value.type) && kind != SBL_BOOL && kind != SBL_ENUM)
    wanted = "a number, a bool or an enum";
  if (wanted.empty()) return value;
  body.report(codes::sbl::wrong_type, written.span, "`{}` takes {}, but this is {}", builtin.name, wanted,
              body.program.describe(value.type));
  return error_with(std::move(value));
}

/// For `len(Mood)`. Null for any other call.
const NamedType* measured_enum(BodyChecker& body, const Builtin& builtin, const syntax::Call& call) {
  const auto* name = builtin.takes == Builtin::Takes::array ? call.arguments.front().value.as<syntax::Name>() : nullptr;
  if (name == nullptr || body.find(name->name.text()).item != nullptr) return nullptr;
  const Found<NamedType> found = find_type(body.site, name->name.text());
  const bool is_enum = found.item != nullptr && found.item->monster == nullptr && found.item->constructor == nullptr;
  return is_enum ? body.checker.choose(found, name->name) : nullptr;
}

bool has_fit_names(BodyChecker& body, const Builtin& builtin, const syntax::Call& call) {
  for (std::size_t i = 0; i < call.arguments.size(); ++i) {
    const Span name = call.arguments[i].name;
    if (name.empty() || (i < builtin.parameters.size() && name.text() == builtin.parameters[i])) continue;
    body.report(codes::sbl::wrong_arguments, name, "a built-in function takes its arguments in order, as in `{}`",
                builtin.usage());
    return false;
  }
  return true;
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
    if (builtin.name == "vec" && given == 3 && diagnostic.fixes.empty())
      diagnostic.guess("write `vec3`", call.callee, "vec3");
    return error_with();
  }
  if (!has_fit_names(body, builtin, call)) return error_with();
  if (const NamedType* measured = measured_enum(body, builtin, call))
    return {call.callee, Type::integer, typed::Literal{Operand::integer(std::ssize(measured->member_names))}};
  std::vector<typed::Expression> arguments;
  arguments.reserve(given);
  for (const syntax::Argument& argument : call.arguments) {
    const std::optional<Type> first = arguments.empty() ? std::nullopt : type_of(arguments.front());
    arguments.push_back(check_builtin_argument(body, builtin, argument.value, arguments.size(), first));
  }
  if (std::ranges::any_of(arguments, &typed::Expression::is_error)) return error_in(std::move(arguments));
  const bool has_real = std::ranges::count(arguments, Type::real, &typed::Expression::type) != 0;
  ir::Module& tables = body.program.tables;
  if (has_real && builtin.takes != Builtin::Takes::anything) {
    for (const typed::Expression& argument : arguments)
      body.checker.divisions.make_float(tables, argument, builtin.name == "float" || builtin.name == "floor");
  }
  if (builtin.name == "chance")
    warn_of_certain_chance(tables, arguments.front(), call.arguments.front().value, body.checker.diagnostics);
  const Type result = builtin.result                                  ? *builtin.result
                      : has_real && is_number(arguments.front().type) ? Type::real
                                                                      : arguments.front().type;
  return {call.callee, result, typed::BuiltinCall{&builtin, std::move(arguments)}};
}

}  // namespace gfc::sbl
