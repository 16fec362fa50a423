#pragma once

#include <map>
#include <optional>
#include <unordered_map>

#include "ir/library.h"
#include "sbl/check.h"

namespace gfc::sbl {

using ir::Operand;
using ir::Type;

/// The result of an expression. It is absent after an error that has been reported, and then gives no further errors.
using Value = std::optional<Operand>;

struct Scope;

/// What a name means as a value.
struct Symbol {
  enum class Kind { constant, variable, host_value };
  /// A constant is worked out when it is first used, and a monster's variable when its turn comes.
  enum class Progress { waiting, under_way, done };

  Kind kind;
  const syntax::Variable* declaration = nullptr;
  syntax::Word name;
  /// A constant, a local or a field. For a host's value, only the type counts.
  Value value;
  bool is_mutable = false;
  Progress progress = Progress::done;
  ir::ExternId getter = 0;
  Scope* scope = nullptr;
};

/// A function or an action, of the program or of the host.
struct Callable {
  struct Parameter {
    std::optional<Type> type;
    Value default_value;
  };

  const syntax::Function* declaration;
  std::vector<Parameter> parameters;
  std::optional<Type> result;
  /// A FunctionId, or an ExternId where it has no body.
  std::uint32_t id = 0;
  /// Its signature has an error, so calls of it cannot be judged.
  bool is_broken = false;

  std::string_view first_label() const {
    return declaration->parameters.empty() ? "" : declaration->parameters.front().keyword.text;
  }
};

/// The names that a file or a monster declares. Values, functions and states do not clash with each other.
struct Scope {
  /// Null for the file's.
  Scope* outer = nullptr;
  std::unordered_map<std::string_view, Symbol> values;
  /// Those of one name differ in their first label.
  std::unordered_map<std::string_view, std::vector<Callable>> functions;

  /// For a monster: its index in the module, and its states' indices.
  std::optional<std::size_t> monster;
  std::unordered_map<std::string_view, std::uint32_t> states;

  /// Null for a declaration that lost its name to an earlier one.
  Symbol* symbol_of(const syntax::Variable& declaration);
  Callable* callable_of(const syntax::Function& declaration);
};

/// The state of checking one file, which all its bodies share.
class Program {
 public:
  Program(const syntax::File& source, const Options& settings, Diagnostics& sink);

  const std::string& name_of(Type type) const { return module.types[type].name; }
  /// "an int".
  std::string describe(Type type) const;

  std::optional<Type> resolve(const syntax::Type& written, Scope& scope);
  std::optional<Type> array_of(Type element, std::int64_t length, Span span);

  /// Evaluates a constant the first time that it is asked for.
  Value value_of(Symbol& constant, Span use);
  /// `what` is the subject of an error: "an array's length".
  Value evaluate(const syntax::Expression& expression, std::optional<Type> wanted, Scope& scope, std::string_view what);

  /// Reports "there is no `kind` `name`", unless a syntax error may have hidden it.
  void report_unknown(std::string_view kind, const syntax::Word& name, const std::vector<std::string>& candidates);
  void report_duplicate(const syntax::Word& name, Span first);

  struct NamedType {
    Type type;
    Span span;
    /// For an enum, or a monster, whose type is that of its states.
    std::unordered_map<std::string_view, std::uint32_t> members;
  };

  const syntax::File& file;
  const Options& options;
  Diagnostics& diagnostics;
  ir::Module module;
  ir::Library library;
  std::unordered_map<std::string_view, NamedType> types;
  /// How deep the checker has recursed, counting constants that need other constants.
  std::size_t depth = 0;
};

}  // namespace gfc::sbl
