#include "languages/sbl/ide/descriptions.h"

#include <functional>

#include "core/markdown.h"
#include "core/span_parts.h"
#include "support/text.h"

namespace gfc::sbl {
namespace {

constexpr std::size_t most_members_named = 12;

std::string type_text(const syntax::Type& type) {
  std::string text(type.element.text());
  for (const auto& [length, is_list] : type.dimensions)
    text = formatted("[{}; {}{}]", text, is_list ? ".." : "", excerpt(length.span.text()));
  return text;
}

std::string constant_text(const Symbol& constant) {
  if (constant.type == Type::integer) return formatted("{}", constant.constant->as_integer());
  if (constant.type == Type::real) return formatted("{}", constant.constant->as_real());
  return excerpt(constant.declaration->value->span.text());
}

gfc::Symbol declared(Span name, SymbolKind kind, std::string signature) {
  return {std::string(name.text()), kind, std::move(signature), markdown::comment_above(name), name};
}

/// Only so many, and then `…`.
std::string first_few(const auto& items, const auto& text_of) {
  std::vector<std::string> texts;
  for (const auto& item : items) {
    if (texts.size() > most_members_named) break;
    texts.push_back(texts.size() < most_members_named ? std::string(text_of(item)) : "…");
  }
  return joined(texts, ", ");
}

std::string parameter_list(const syntax::Function& function) {
  std::vector<std::string> parameters;
  parameters.reserve(function.parameters.size());
  for (const syntax::Parameter& parameter : function.parameters) parameters.push_back(parameter_text(parameter));
  return formatted("({})", joined(parameters, ", "));
}

}  // namespace

std::string parameter_text(const syntax::Parameter& parameter) {
  return formatted("{}{}{}: {}{}", parameter.label.text(), parameter.label.text().empty() ? "" : " ",
                   parameter.name.text(), type_text(parameter.type),
                   parameter.default_value ? " = " + excerpt(parameter.default_value->span.text()) : "");
}

std::string result_text(const syntax::Function& function) {
  return function.result ? " -> " + type_text(*function.result) : "";
}

std::string value_text(const Program& program, const Symbol& value) {
  const syntax::Variable* written = value.declaration;
  std::string text(value.name.text());
  if (value.type) {
    text += ": " + program.name_of(*value.type);
  } else if (written != nullptr && written->type) {
    text += ": " + type_text(*written->type);
  }
  if (value.kind == Symbol::Kind::constant) text += " = " + constant_text(value);
  if (value.is_parameter() && written->value) text += " = " + excerpt(written->value->span.text());
  return text;
}

gfc::Symbol describe(const Program& program, const Symbol& value) {
  if (value.kind == Symbol::Kind::argument)
    return {std::string(value.name.text()), SymbolKind::parameter, value_text(program, value), {}, value.name};
  const syntax::Variable* written = value.declaration;
  const bool is_constant = value.kind == Symbol::Kind::constant;
  std::string signature = formatted("{}{} {}", value.is_extern() ? "extern " : "",
                                    written != nullptr ? written->keyword.text() : "let", value_text(program, value));
  const bool is_variable = value.kind == Symbol::Kind::local || (value.site.owner != nullptr && value.site.owner->test);
  gfc::Symbol symbol = declared(value.name,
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
    return declared(function.name, SymbolKind::state,
                    formatted("{}{}state {}{}", written.is_start ? "start " : "", written.is_final ? "final " : "",
                              function.name.text(), function.parameters.empty() ? "" : parameter_list(function)));
  }
  if (function.kind == Kind::structure) {
    return declared(
        function.name, SymbolKind::type,
        formatted("struct {} {{ {} }}", function.name.text(), first_few(function.parameters, parameter_text)));
  }
  const bool is_event = function.kind == Kind::event || function.kind == Kind::handler;
  const std::string_view keyword = function.kind == Kind::event     ? "event"
                                   : function.kind == Kind::handler ? "on"
                                   : function.kind == Kind::action  ? "action"
                                                                    : "fn";
  return declared(
      function.name, is_event ? SymbolKind::event : SymbolKind::function,
      formatted("{}{} {}{}{}{}{}", function.says_extern() ? "extern " : "", keyword, function.name.text(),
                parameter_list(function), result_text(function), function.cancellable.empty() ? "" : " cancellable",
                function.suspendable.empty() ? "" : " suspendable"));
}

gfc::Symbol describe(const NamedType& type) {
  if (type.monster != nullptr) {
    const auto& parent = type.monster->written->parent;
    return declared(
        type.name, SymbolKind::class_,
        formatted("monster {}{}{}", type.name.text(), parent ? " extends " : "", parent ? parent->text() : ""));
  }
  if (type.constructor != nullptr) return describe(*type.constructor->declaration);
  return declared(
      type.name, SymbolKind::enumeration,
      formatted("enum {} {{ {} }}", type.name.text(), first_few(type.member_names, std::mem_fn(&Span::text))));
}

gfc::Symbol describe(const Builtin& function) {
  return {std::string(function.name), SymbolKind::function, function.usage(), std::string(function.documentation)};
}

gfc::Symbol describe_member(const NamedType& type, std::uint32_t member) {
  const Span name = type.member_names[member];
  if (type.monster != nullptr) return describe(*type.monster->states[member].callable->declaration);
  gfc::Symbol symbol =
      declared(name, SymbolKind::choice, formatted("{}.{} = {}", type.name.text(), name.text(), member));
  if (name.start().line == type.name.start().line) symbol.documentation.clear();
  return symbol;
}

gfc::Symbol describe_group(Span name) {
  return declared(name, SymbolKind::enumeration, formatted("group {}", name.text()));
}

gfc::Symbol describe_parameter(const syntax::Function& owner, const syntax::Parameter& parameter) {
  const bool is_field = owner.kind == syntax::Function::Kind::structure;
  const Span name = parameter.name;
  const bool starts_line = indentation_at(name).end == name.begin;
  return {std::string(name.text()), is_field ? SymbolKind::field : SymbolKind::parameter, parameter_text(parameter),
          is_field && starts_line ? markdown::comment_above(name) : "", name};
}

gfc::Symbol describe_built_in_type(std::string_view name) {
  static const std::map<Type, std::string> meanings{{Type::boolean, "`true` or `false`."},
                                                    {Type::integer, "A whole number of 32 bits, which wraps."},
                                                    {Type::real, "A number in IEEE single precision."},
                                                    {Type::vector, "Two floats, `.x` and `.y`."},
                                                    {Type::vector3, "Three floats, `.x`, `.y` and `.z`."},
                                                    {Type::entity, "The game's handle for something, or `none`."},
                                                    {Type::text, "A literal, to print, compare or give to the game."}};
  return {std::string(name), SymbolKind::type, std::string(name), meanings.at(*built_in_type(name))};
}

gfc::Symbol describe_vec_field(std::string_view name) {
  return {std::string(name), SymbolKind::field, formatted("{}: float", name),
          name == "z" ? "A part of a `vec3`." : "A part of a `vec` or a `vec3`."};
}

}  // namespace gfc::sbl
