#pragma once

#include "sbl/program.h"

namespace gfc::sbl {

/// The state of lowering one function: its builder, its locals, and what may be done in it.
class Body {
 public:
  enum class Kind { constant, initialiser, function, action, state, guard };

  Body(Program& whole, Scope& names, Kind body_kind, std::string name, Span span, Type result = Type::none);

  void open_block() { blocks_.emplace_back(); }
  void close_block();
  void declare(const syntax::Word& name, Value value, bool is_mutable, const syntax::Variable* declaration);

  /// A local, or a value of the monster or the file.
  Symbol* find(std::string_view name);
  /// Every name that could stand as a value here.
  std::vector<std::string> visible_values() const;

  /// Null outside a monster.
  ir::Monster* monster() { return scope.monster ? &program.module.monsters[*scope.monster] : nullptr; }
  /// Says why not, where this body cannot wait. `what` is the subject: "`wait`".
  bool may_wait(Span span, std::string_view what);

  template <typename... Arguments>
  Diagnostic& report(const Code& code, Span span, fmt::format_string<const Arguments&...> message,
                     const Arguments&... arguments) {
    return program.diagnostics.report(code, span, message, arguments...);
  }

  Program& program;
  Scope& scope;
  const Kind kind;
  ir::Builder out;
  /// False where the type of its result has an error.
  bool has_known_result = true;
  /// How many branches of a race or a together, and how many commands, lie around the code being lowered.
  std::size_t branch_depth = 0;
  std::size_t command_depth = 0;

 private:
  struct Local {
    Symbol symbol;
    std::size_t block;
  };

  Span span_;
  /// For each name, its declarations from the outermost in.
  std::unordered_map<std::string_view, std::vector<Local>> locals_;
  std::vector<std::vector<std::string_view>> blocks_{1};
};

}  // namespace gfc::sbl
