#include "languages/sbl/ide/wanted_types.h"

#include <algorithm>

#include "languages/sbl/ide/callees.h"
#include "languages/sbl/syntax/spellings.h"
#include "languages/sbl/typed/operators.h"
#include "support/limits.h"

namespace gfc::sbl {
namespace {

TokenRun all_but_last(TokenRun tokens) { return tokens.first(tokens.size() - 1); }

/// Works backwards from the cursor, and outwards through whatever hands on the type that is wanted of it.
class TypeWanter {
 public:
  TypeWanter(const Surroundings& around, const Standpoint& standpoint)
      : around_(around), standpoint_(standpoint), program_(standpoint.program) {}

  WantedType after(TokenRun tokens) {
    if (++steps_ > limits::nesting) return {};
    if (tokens.empty()) return at_start();
    const std::string_view last = tokens.back().text();
    const TokenRun before = all_but_last(tokens);
    if (is_among(last, {"if", "while", "when", "until", "expect", "assert", "not", "and", "or"}))
      return {Type::boolean};
    if (is_among(last, {"wait", "repeat", "..", ";", "<<", ">>", "&", "|", "^", "~"})) return {Type::integer};
    if (last == "send") return {Type::entity};
    if (last == "return") return {result()};
    if (is_among(last, {"(", "[", ","})) return in_brackets(tokens);
    if (last == "=") return assigned(tokens);
    if (last == "in") return {tokens.front().is("for") ? std::nullopt : standpoint_.type_before_operator(before), 1};
    if (is_comparison(last)) return {standpoint_.type_before_operator(before)};
    if (is_label(last)) return labelled(tokens);
    if (is_assignment(last)) return {right_side(last, standpoint_.type_before_operator(before))};
    if (!is_among(last, {"+", "-", "*", "/", "%"})) return {};
    if (before.empty() || !ends_value(before.back())) return after(before);
    const TokenRun left = before.back().kind == Token::Kind::number ? before.last(1) : last_value(before);
    return {right_side(last, standpoint_.type_of(left))};
  }

 private:
  WantedType at_start() {
    if (around_.block() == Surroundings::Block::outcome) return after(around_.before_conditional());
    if (!around_.is_in_pattern()) return {};
    const TokenRun heading = around_.heading();
    return {heading.front().is("match") ? standpoint_.type_of(heading.subspan(1)) : Type::integer};
  }

  /// A vector is scaled by a float.
  static std::optional<Type> right_side(std::string_view op, std::optional<Type> left) {
    return left && ir::Types::is_vector(*left) && (op.starts_with('*') || op.starts_with('/')) ? Type::real : left;
  }

  std::optional<Type> result() const {
    const Body* body = standpoint_.vantage.body;
    const auto owner = std::ranges::find(program_.callables, body, &Callable::body);
    return body != nullptr && owner != program_.callables.end() ? owner->result : std::nullopt;
  }

  WantedType argument_of(const Parenthesis& open) {
    const std::optional<Callee> callee = callee_of(open, standpoint_);
    if (!callee) return after(open.before);
    const Callee::Parameter* parameter = callee->parameter_at(open);
    return {parameter != nullptr ? parameter->type : std::nullopt};
  }

  WantedType in_brackets(TokenRun tokens) {
    const std::optional<TokenRun> before = open_square_bracket(tokens);
    if (!before) {
      const std::optional<Parenthesis> open = open_parenthesis(tokens);
      return open ? argument_of(*open) : at_start();
    }
    if (!before->empty() && ends_value(before->back())) return {Type::integer};
    const WantedType whole = after(*before);
    if (whole.depth > 0) return {whole.type, whole.depth - 1};
    return whole.type ? WantedType{program_.tables.types[*whole.type].element} : whole;
  }

  /// For tokens that end with `=`.
  WantedType assigned(TokenRun tokens) {
    const std::optional<Parenthesis> open = open_parenthesis(tokens);
    if (open && open->argument.size() == 2) return argument_of(*open);
    const TokenRun left = all_but_last(open ? open->argument : tokens);
    if (const auto colon = std::ranges::find(left, ":", &Token::text); colon != left.end())
      return written_type({colon + 1, left.end()});
    const bool is_declared = left.size() == 2 && is_among(left.front().text(), {"let", "var", "const", "param"});
    return {is_declared ? std::nullopt : standpoint_.type_before_operator(left)};
  }

  WantedType written_type(TokenRun tokens) const {
    const auto name = std::ranges::find_if(tokens, &Token::is_name);
    if (name == tokens.end()) return {};
    const auto depth = static_cast<std::size_t>(name - tokens.begin());
    const NamedType* named = find_type(standpoint_.site(), name->text()).item;
    if (named == nullptr) return {built_in_type(name->text()), depth};
    if (named->monster == nullptr) return {named->type, depth};
    return {named->monster->handle != Type::none ? named->monster->handle : Type::entity, depth};
  }

  WantedType labelled(TokenRun tokens) const {
    for (const auto& [command, reached] : open_commands(tokens, standpoint_.site())) {
      if (reached > 0 && reached <= command->parameters.size()) return {command->parameters[reached - 1].type};
    }
    return {};
  }

  const Surroundings& around_;
  const Standpoint& standpoint_;
  const Program& program_;
  std::size_t steps_ = 0;
};

}  // namespace

Fit WantedType::fit_of(Type offered, const Program& program) const {
  const ir::Types& types = program.tables.types;
  for (std::size_t i = 0; i < depth; ++i) {
    if (!types.is_array(offered) && !types.is_list(offered)) return Fit::none;
    offered = types[offered].element;
  }
  if (offered == Type::none || (!type && depth == 0)) return Fit::none;
  if (!type || offered == type) return Fit::exact;
  return program.converts(offered, *type) ? Fit::converts : Fit::none;
}

WantedType wanted_after(TokenRun tokens, const Surroundings& around, const Standpoint& standpoint) {
  return TypeWanter(around, standpoint).after(tokens);
}

}  // namespace gfc::sbl
