#include "languages/sbl/ide/descriptions.h"

#include "core/markdown.h"
#include "support/text.h"

namespace gfc::sbl {
namespace {

constexpr std::size_t most_members_named = 12;

std::string type_text(const syntax::Type& type) {
  std::string text(type.element.text);
  for (const syntax::Expression& length : type.lengths) text = formatted("[{}; {}]", text, excerpt(length.span.text()));
  return text;
}

std::string constant_text(const Symbol& constant) {
  if (constant.value && constant.value->type == Type::integer) return formatted("{}", constant.value->as_integer());
  if (constant.value && constant.value->type == Type::real) return formatted("{}", constant.value->as_real());
  return excerpt(constant.declaration->value->span.text());
}

gfc::Symbol declared(Span name, SymbolKind kind, std::string signature) {
  return {std::string(name.text()), kind, std::move(signature), markdown::comment_above(name), name};
}

}  // namespace

std::string parameter_text(const syntax::Variable& parameter) {
  return formatted("{}{}{}: {}{}", parameter.keyword.text, parameter.keyword.text.empty() ? "" : " ",
                   parameter.name.text, type_text(*parameter.type),
                   parameter.value ? " = " + excerpt(parameter.value->span.text()) : "");
}

std::string result_text(const syntax::Function& function) {
  return function.result ? " -> " + type_text(*function.result) : "";
}

gfc::Symbol describe(const Program& program, const Symbol& value) {
  const syntax::Variable* written = value.declaration;
  const bool is_local = value.site.file == nullptr, is_constant = value.kind == Symbol::Kind::constant;
  std::string signature =
      formatted("{}{} {}", !is_local && !is_constant && value.site.owner == nullptr ? "extern " : "",
                written != nullptr ? written->keyword.text : "let", value.name.text);
  if (value.value) {
    signature += ": " + program.name_of(value.value->type);
  } else if (written != nullptr && written->type) {
    signature += ": " + type_text(*written->type);
  }
  if (is_constant) signature += " = " + constant_text(value);
  const bool is_variable = is_local || (value.site.owner != nullptr && value.site.owner->test != nullptr);
  gfc::Symbol symbol = declared(value.name.span,
                                is_constant   ? SymbolKind::constant
                                : is_variable ? SymbolKind::variable
                                              : SymbolKind::field,
                                std::move(signature));
  // The comment above a parameter is its function's.
  if (written == nullptr) symbol.documentation.clear();
  return symbol;
}

gfc::Symbol describe(const syntax::Function& function) {
  using Kind = syntax::Function::Kind;
  if (function.kind == Kind::state) {
    const auto& written = static_cast<const syntax::State&>(function);
    return declared(function.name.span, SymbolKind::state,
                    formatted("{}{}state {}", written.is_start ? "start " : "", written.is_final ? "final " : "",
                              function.name.text));
  }
  std::vector<std::string> parameters;
  parameters.reserve(function.parameters.size());
  for (const syntax::Variable& parameter : function.parameters) parameters.push_back(parameter_text(parameter));
  const bool is_event = function.kind == Kind::event || function.kind == Kind::handler;
  return declared(function.name.span, is_event ? SymbolKind::event : SymbolKind::function,
                  formatted("{}{} {}({}){}", function.body ? "" : "extern ",
                            function.kind == Kind::event ? "event" : function.span.text(), function.name.text,
                            joined(parameters, ", "), result_text(function)));
}

gfc::Symbol describe(const NamedType& type) {
  if (type.monster != nullptr) {
    const auto& parent = type.monster->written->parent;
    return declared(
        type.span, SymbolKind::class_,
        formatted("monster {}{}{}", type.span.text(), parent ? " extends " : "", parent ? parent->text : ""));
  }
  std::vector<std::string> names;
  for (const Span member : type.member_spans) {
    if (names.size() <= most_members_named) names.emplace_back(names.size() < most_members_named ? member.text() : "…");
  }
  return declared(type.span, SymbolKind::enumeration,
                  formatted("enum {} {{ {} }}", type.span.text(), joined(names, ", ")));
}

gfc::Symbol describe(const BuiltinFunction& function) {
  return {std::string(function.name), SymbolKind::function, *builtin_usage(function.name),
          std::string(function.documentation)};
}

gfc::Symbol describe_member(const NamedType& type, std::uint32_t member) {
  const Span name = type.member_spans[member];
  if (type.monster != nullptr) return declared(name, SymbolKind::state, formatted("state {}", name.text()));
  gfc::Symbol symbol =
      declared(name, SymbolKind::choice, formatted("{}.{} = {}", type.span.text(), name.text(), member));
  if (name.start().line == type.span.start().line) symbol.documentation.clear();
  return symbol;
}

gfc::Symbol describe_parameter(const syntax::Variable& parameter) {
  return {std::string(parameter.name.text), SymbolKind::parameter, parameter_text(parameter), {}, parameter.name.span};
}

gfc::Symbol describe_built_in_type(std::string_view name) {
  static const std::map<Type, std::string> meanings{{Type::boolean, "`true` or `false`."},
                                                    {Type::integer, "A whole number of 32 bits, which wraps."},
                                                    {Type::real, "A number in IEEE single precision."},
                                                    {Type::vector, "Two floats, `.x` and `.y`."},
                                                    {Type::entity, "The game's handle for something, or `none`."},
                                                    {Type::text, "A literal, to print, compare or give to the game."}};
  return {std::string(name), SymbolKind::type, std::string(name), meanings.at(*Program::built_in_type(name))};
}

gfc::Symbol describe_axis(std::string_view name) {
  return {std::string(name), SymbolKind::field, formatted("{}: float", name), "A part of a `vec`."};
}

}  // namespace gfc::sbl
