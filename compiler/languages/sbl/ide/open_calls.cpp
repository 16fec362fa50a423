#include "languages/sbl/ide/open_calls.h"

#include <algorithm>
#include <ranges>

#include "languages/sbl/ide/descriptions.h"
#include "languages/sbl/syntax/spellings.h"
#include "languages/sbl/typed/operators.h"

namespace gfc::sbl {
namespace {

bool is_opening(const Token& token) { return token.is("(") || token.is("["); }
bool is_closing(const Token& token) { return token.is(")") || token.is("]"); }

/// The tokens since the last that no command's argument can hold, without what is in closed brackets.
Tokens last_operand(TokenRun statement) {
  Tokens operand;
  std::size_t depth = 0;
  for (const Token& token : last_sum(statement)) {
    if (is_opening(token)) ++depth;
    if (is_closing(token) && depth > 0) --depth;
    if (depth == 0) operand.push_back(token);
  }
  return operand;
}

/// The index of the innermost bracket that is open.
std::optional<std::size_t> innermost_bracket(TokenRun tokens) {
  for (std::size_t i = tokens.size(), depth = 0; i-- > 0;) {
    if (is_closing(tokens[i])) ++depth;
    if (is_opening(tokens[i]) && depth-- == 0) return i;
  }
  return std::nullopt;
}

}  // namespace

bool ends_value(const Token& token) {
  if (token.kind == Token::Kind::word) return !is_among(token.text(), {"until", "expect", "assert"});
  if (token.kind == Token::Kind::keyword) return token.is("true") || token.is("false") || token.is("state");
  return token.kind != Token::Kind::punctuation || is_closing(token) || token.is("}");
}

TokenRun last_value(TokenRun tokens) {
  std::size_t begin = tokens.size(), depth = 0;
  for (bool wants_name = true; begin > 0; --begin) {
    const Token& token = tokens[begin - 1];
    // Before a bracket, a keyword is more likely itself than the name of a function.
    const bool is_before_bracket = begin < tokens.size() && is_opening(tokens[begin]);
    const bool is_name = token.is_name() && (!is_before_bracket || ends_value(token));
    if (is_closing(token) && (wants_name || depth > 0)) {
      ++depth;
    } else if (depth > 0) {
      if (is_opening(token)) --depth;
    } else if (wants_name ? is_name : token.is(".") || token.is("spawn")) {
      wants_name = token.is(".");
    } else {
      break;
    }
  }
  return tokens.subspan(begin);
}

TokenRun last_sum(TokenRun tokens) {
  const auto is_looser = [](std::string_view token) {
    return is_assignment(token) || is_comparison(token) ||
           is_among(token, {",", "..", "and", "or", "not", "if", "while", "when", "match", "repeat", "return"});
  };
  std::size_t begin = tokens.size();
  for (std::size_t depth = 0; begin > 0; --begin) {
    const Token& token = tokens[begin - 1];
    const bool follows_value = begin > 1 && ends_value(tokens[begin - 2]);
    if (depth == 0 && (is_opening(token) || is_looser(token.text()) || (token.is("in") && follows_value))) break;
    if (is_closing(token)) ++depth;
    if (is_opening(token)) --depth;
  }
  return tokens.subspan(begin);
}

std::optional<Parenthesis> open_parenthesis(TokenRun statement) {
  std::size_t start = statement.size();
  for (std::size_t depth = 0; start > 0 && (depth > 0 || !statement[start - 1].is("(")); --start) {
    if (is_closing(statement[start - 1])) ++depth;
    if (is_opening(statement[start - 1]) && depth > 0) --depth;
  }
  if (start == 0) return std::nullopt;
  Parenthesis open{.before = statement.first(start - 1), .argument = statement.subspan(start)};
  for (std::size_t i = start, depth = 0; i < statement.size(); ++i) {
    if (is_opening(statement[i])) ++depth;
    if (is_closing(statement[i])) --depth;
    if (depth != 0 || !statement[i].is(",")) continue;
    if (!open.name().empty()) open.names.push_back(open.name());
    open.argument = statement.subspan(i + 1);
    if (open.commas++ == 0) open.first_argument = statement.subspan(start, i - start);
  }
  return open;
}

std::optional<TokenRun> open_square_bracket(TokenRun statement) {
  const std::optional<std::size_t> bracket = innermost_bracket(statement);
  return bracket && statement[*bracket].is("[") ? std::optional(statement.first(*bracket)) : std::nullopt;
}

std::vector<OpenCommand> open_commands(TokenRun statement, const Site& site) {
  const Tokens operand = last_operand(statement);
  std::optional<OpenCommand> innermost;
  for (std::size_t i = 1; i < operand.size(); ++i) {
    if (operand[i].kind != Token::Kind::keyword) continue;
    if (const Callable* command = find_function(site, operand[i - 1].text(), operand[i].text()).item)
      innermost = {command, 0};
    if (!innermost) continue;
    const auto rest = std::span(innermost->function->declaration->parameters).subspan(innermost->reached);
    const auto given = std::ranges::find(rest, operand[i].text(), [](const auto& each) { return each.label.text(); });
    if (given != rest.end()) innermost->reached += given - rest.begin() + 1;
  }
  std::vector<OpenCommand> commands;
  if (!operand.empty() && operand.back().is_name()) {
    for (const Callable* function : functions_at(site)) {
      if (function->declaration->name.text() == operand.back().text() && !function->first_label().empty())
        commands.push_back({function, 0});
    }
  }
  // In `look for health`, the last word may be a value although a command has its name.
  const bool may_be_value = commands.empty() || find_value(site, operand.back().text()).item != nullptr;
  if (innermost && may_be_value) commands.insert(commands.begin(), *innermost);
  return commands;
}

std::vector<const Callable*> functions_at(const Site& site) {
  std::vector<const Callable*> visible;
  for (const Scope* scope : scopes_at(site)) {
    for (const auto& [name, overloads] : scope->functions) {
      for (const Callable* function : overloads) {
        if (find_function(site, name, function->first_label()).item == function) visible.push_back(function);
      }
    }
  }
  std::ranges::stable_sort(visible, {}, [](const Callable* each) { return each->declaration->name.text(); });
  return visible;
}

std::vector<const Symbol*> members_of(const Monster& monster) {
  std::vector<const Symbol*> members;
  for (const Scope* scope : scopes_at({monster.file, &monster})) {
    for (const auto& [name, value] : std::map(scope->values.begin(), scope->values.end())) {
      if (find_member(monster, name) == value) members.push_back(value);
    }
  }
  return members;
}

Signature signature_of(const syntax::Function& function, std::size_t active) {
  const bool is_command = !function.first_label().empty();
  Signature signature{
      formatted("{}{}", function.name.text(), is_command ? "" : "("), describe(function).documentation, {}, active};
  for (const syntax::Parameter& parameter : function.parameters)
    signature.add_parameter(is_command                     ? " "
                            : signature.parameters.empty() ? ""
                                                           : ", ",
                            parameter_text(parameter), describe_parameter(function, parameter).documentation);
  signature.label += (is_command ? "" : ")") + result_text(function);
  return signature;
}

}  // namespace gfc::sbl
