#include "sbl/program.h"

#include <utility>

#include "base/limits.h"
#include "base/text.h"
#include "sbl/codes.h"
#include "sbl/expressions.h"

namespace gfc::sbl {

Symbol* Scope::symbol_of(const syntax::Variable& declaration) {
  Symbol& symbol = values.at(declaration.name.text);
  return symbol.declaration == &declaration ? &symbol : nullptr;
}

Callable* Scope::callable_of(const syntax::Function& declaration) {
  for (Callable& callable : functions.at(declaration.name.text)) {
    if (callable.declaration == &declaration) return &callable;
  }
  return nullptr;
}

Program::Program(const syntax::File& source, const Options& settings, Diagnostics& sink)
    : file(source), options(settings), diagnostics(sink) {
  module.extern_prefix = options.extern_prefix;
  types = {{"bool", {Type::boolean}}, {"int", {Type::integer}},   {"float", {Type::real}},
           {"vec", {Type::vector}},   {"entity", {Type::entity}}, {"text", {Type::text}}};
}

std::string Program::describe(Type type) const {
  if (type == Type::none) return "nothing";
  if (module.types.is_array(type)) return formatted("an array `{}`", excerpt(name_of(type)));
  return type > Type::text ? formatted("a `{}`", excerpt(name_of(type))) : with_article(name_of(type));
}

std::optional<Type> Program::resolve(const syntax::Type& written, Scope& scope) {
  const auto found = types.find(written.element.text);
  if (found == types.end()) {
    report_unknown("type", written.element, diagnostics.candidates(types));
    return std::nullopt;
  }
  std::optional<Type> type = found->second.type;
  if (name_of(*type) != written.element.text) {
    diagnostics.report(codes::sbl::wrong_type, written.element.span,
                       "a monster is not a type; an `entity` can refer to one");
    return std::nullopt;
  }
  for (const syntax::Expression& length : written.lengths) {
    const Value count = evaluate(length, Type::integer, scope, "an array's length");
    type = count && type ? array_of(*type, count->as_integer(), length.span) : std::nullopt;
  }
  return type;
}

std::optional<Type> Program::array_of(Type element, std::int64_t length, Span span) {
  const std::int64_t size = length * module.types[element].size;
  std::size_t dimensions = 1;
  for (Type inner = element; module.types.is_array(inner); inner = module.types[inner].element) ++dimensions;
  if (length < 1) {
    diagnostics.report(codes::sbl::out_of_range, span, "an array needs at least one element, not {}", length);
  } else if (std::cmp_greater(size, limits::monster_bytes)) {
    diagnostics.report(codes::monster_too_large, span,
                       "this array takes {} bytes, and the limit for a whole monster is {} MiB", size,
                       limits::monster_bytes / limits::mebibyte);
  } else if (dimensions > limits::nesting) {
    diagnostics.report(codes::nested_too_deep, span, "this array is nested deeper than the limit of {} levels",
                       limits::nesting);
  } else {
    return module.types.array_of(element, static_cast<std::uint32_t>(length));
  }
  return std::nullopt;
}

Value Program::value_of(Symbol& constant, Span use) {
  if (constant.progress == Symbol::Progress::under_way) {
    diagnostics.report(codes::sbl::recursion, use, "the constant `{}` depends on itself", constant.name.text)
        .relate(constant.name.span, "it is declared here");
  } else if (constant.progress == Symbol::Progress::waiting) {
    constant.progress = Symbol::Progress::under_way;
    const syntax::Variable& declaration = *constant.declaration;
    const auto type = declaration.type ? resolve(*declaration.type, *constant.scope) : std::nullopt;
    if (type || !declaration.type) constant.value = evaluate(*declaration.value, type, *constant.scope, "a constant");
    constant.progress = Symbol::Progress::done;
  }
  return constant.value;
}

Value Program::evaluate(const syntax::Expression& expression, std::optional<Type> wanted, Scope& scope,
                        std::string_view what) {
  // The builder folds whatever is constant, so the scratch function is only there to be thrown away.
  Body scratch(*this, scope, Body::Kind::constant, "", expression.span);
  return Expressions(scratch).constant(expression, wanted, what);
}

void Program::report_unknown(std::string_view kind, const syntax::Word& name,
                             const std::vector<std::string>& candidates) {
  if (file.may_also_declare(name.text)) return;
  diagnostics.report(codes::sbl::unknown_name, name.span, "there is no {} `{}`", kind, excerpt(name.text))
      .suggest(candidates);
}

void Program::report_duplicate(const syntax::Word& name, Span first) {
  if (first.file == nullptr) {
    diagnostics.report(codes::sbl::duplicate, name.span, "`{}` is a built-in type", name.text);
    return;
  }
  // Declarations are not visited in written order, but the later one is the one to blame.
  const bool is_later = name.span.begin > first.begin;
  diagnostics.report(codes::sbl::duplicate, is_later ? name.span : first, "`{}` is declared twice", excerpt(name.text))
      .relate(is_later ? first : name.span, "it is first declared here");
}

}  // namespace gfc::sbl
