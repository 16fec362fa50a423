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

struct Parenthesis {
  /// All that comes before it.
  TokenRun before;
  std::size_t commas;
};

/// The innermost that is open at the end of a statement.
std::optional<Parenthesis> open_parenthesis(TokenRun statement);

struct OpenCommand {
  const syntax::Function* function;
  /// How many of its parameters have been given or passed over. With none, only its name has been typed.
  std::size_t reached;
};

/// The innermost command at the end of a statement. There are several where only a name that they share is typed.
std::vector<OpenCommand> open_commands(TokenRun statement, const Site& site);

/// The monster's first, and without those that they hide.
std::vector<const Callable*> functions_at(const Site& site);

Signature signature_of(const syntax::Function& function, std::size_t active);

}  // namespace gfc::sbl
