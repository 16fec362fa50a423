#pragma once

#include <memory>
#include <stop_token>

#include "core/diagnostics.h"
#include "languages/sbl/typed/program.h"

/// The checker: it resolves names and checks types, and turns syntax trees into the typed program.
namespace gfc::sbl {

/// A constant that the main file has without declaring it: a text, or an array of texts.
struct Predefined {
  std::string_view name;
  std::variant<std::string, std::vector<std::string>> value;
};

struct Options {
  /// Ticks a second, for `0.5s`.
  std::int64_t tick_rate = 25;
  std::string extern_prefix = "sbl_";
  /// Its names must outlive the program.
  std::vector<Predefined> predefined;
  std::stop_token cancellation;
};

/// Takes any sources at all, and reports their errors of names and types. Once a stop is requested it skips the
/// remaining statements, and the result is good for nothing.
std::unique_ptr<Program> check(std::vector<Source> sources, const Options& options, Diagnostics& diagnostics);

/// The type that an expression would have at some place in a checked program. Absent if it would have an error. The
/// program gains any type or text that the expression needs.
std::optional<Type> type_at(Program& program, const Vantage& vantage, const syntax::Expression& expression);

/// Checks an expression that is not part of the program, as if it stood at some place in code of this kind. Without a
/// `wanted` type it need not give a value. The program gains any type or text that it needs, and no reference to it.
typed::Expression check_at(Program& program, const Vantage& vantage, CodeKind kind,
                           const syntax::Expression& expression, std::optional<Type> wanted, Diagnostics& diagnostics);

/// If the site's code is inherited, adds to a diagnostic the heir in which it goes wrong.
Diagnostic& mention_heir(Diagnostic& diagnostic, const Site& site);

}  // namespace gfc::sbl
