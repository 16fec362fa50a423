#pragma once

#include <optional>

#include "core/suggestions.h"
#include "languages/sbl/typed/scopes.h"

/// The call or the command whose arguments are being typed.
namespace gfc::sbl {

/// Whether an operator could follow it.
bool ends_value(const Token& token);
/// The value that ends these tokens, with its indices, members and arguments; empty if none does.
TokenRun last_value(TokenRun tokens);

/// What an operator as loose as a comparison would take as its left side, if it followed these tokens.
TokenRun last_sum(TokenRun tokens);

struct Parenthesis {
  /// All that comes before it.
  TokenRun before;
  std::size_t commas = 0;
  /// Those of the arguments before the last that are given by name.
  std::vector<std::string_view> names;
  /// Empty until a comma follows it.
  TokenRun first_argument;
  /// What has been typed of the last.
  TokenRun argument;

  /// Empty unless the last argument has one.
  std::string_view name() const { return argument.size() > 1 && argument[1].is("=") ? argument[0].text() : ""; }
};

/// The innermost that is open at the end of a statement.
std::optional<Parenthesis> open_parenthesis(TokenRun statement);
/// What comes before the innermost bracket that is open, if that is a `[`.
std::optional<TokenRun> open_square_bracket(TokenRun statement);

struct OpenCommand {
  const Callable* function;
  /// How many of its parameters have been given or passed over. With none, only its name has been typed.
  std::size_t reached;
};

/// The innermost command at the end of a statement. There are several where only a name that they share is typed.
std::vector<OpenCommand> open_commands(TokenRun statement, const Site& site);

/// The monster's first, and without those that they hide.
std::vector<const Callable*> functions_at(const Site& site);

/// What other code can reach in a monster: its own values by name, and then the extern vars.
std::vector<const Symbol*> members_of(const Monster& monster);

Signature signature_of(const syntax::Function& function, std::size_t active);

}  // namespace gfc::sbl
