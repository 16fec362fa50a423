#include "languages/sbl/ide/descriptions.h"

#include "core/markdown.h"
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

}  // namespace

std::string parameter_text(const syntax::Parameter& parameter) {
  return formatted("{}{}{}: {}{}", parameter.label.text(), parameter.label.text().empty() ? "" : " ",
                   parameter.name.text(), type_text(parameter.type),
                   parameter.default_value ? " = " + excerpt(parameter.default_value->span.text()) : "");
}

std::string result_text(const syntax::Function& function) {
  return function.result ? " -> " + type_text(*function.result) : "";
}

gfc::Symbol describe(const Program& program, const Symbol& value) {
  const syntax::Variable* written = value.declaration;
  const bool is_constant = value.kind == Symbol::Kind::constant;
  std::string signature = formatted("{}{} {}", value.is_extern() ? "extern " : "",
                                    written != nullptr ? written->keyword.text() : "let", value.name.text());
  if (value.type) {
    signature += ": " + program.name_of(*value.type);
  } else if (written != nullptr && written->type) {
    signature += ": " + type_text(*written->type);
  }
  if (is_constant) signature += " = " + constant_text(value);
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
                    formatted("{}{}state {}", written.is_start ? "start " : "", written.is_final ? "final " : "",
                              function.name.text()));
  }
  std::vector<std::string> parameters;
  parameters.reserve(function.parameters.size());
  for (const syntax::Parameter& parameter : function.parameters) parameters.push_back(parameter_text(parameter));
  const bool is_event = function.kind == Kind::event || function.kind == Kind::handler;
  return declared(function.name, is_event ? SymbolKind::event : SymbolKind::function,
                  formatted("{}{} {}({}){}", function.body ? "" : "extern ",
                            function.kind == Kind::event ? "event" : function.start.text(), function.name.text(),
                            joined(parameters, ", "), result_text(function)));
}

gfc::Symbol describe(const NamedType& type) {
  if (type.monster != nullptr) {
    const auto& parent = type.monster->written->parent;
    return declared(
        type.name, SymbolKind::class_,
        formatted("monster {}{}{}", type.name.text(), parent ? " extends " : "", parent ? parent->text() : ""));
  }
  std::vector<std::string> names;
  for (const Span member : type.member_names) {
    if (names.size() <= most_members_named) names.emplace_back(names.size() < most_members_named ? member.text() : "…");
  }
  return declared(type.name, SymbolKind::enumeration,
                  formatted("enum {} {{ {} }}", type.name.text(), joined(names, ", ")));
}

gfc::Symbol describe(const Builtin& function) {
  return {std::string(function.name), SymbolKind::function, function.usage(), std::string(function.documentation)};
}

gfc::Symbol describe_member(const NamedType& type, std::uint32_t member) {
  const Span name = type.member_names[member];
  if (type.monster != nullptr) return declared(name, SymbolKind::state, formatted("state {}", name.text()));
  gfc::Symbol symbol =
      declared(name, SymbolKind::choice, formatted("{}.{} = {}", type.name.text(), name.text(), member));
  if (name.start().line == type.name.start().line) symbol.documentation.clear();
  return symbol;
}

gfc::Symbol describe_parameter(const syntax::Parameter& parameter) {
  return {std::string(parameter.name.text()), SymbolKind::parameter, parameter_text(parameter), {}, parameter.name};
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
  return {std::string(name), SymbolKind::field, formatted("{}: float", name), "A part of a `vec`."};
}

}  // namespace gfc::sbl
