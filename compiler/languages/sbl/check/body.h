#pragma once

#include "languages/sbl/check/program.h"

namespace gfc::sbl {

/// The state of lowering one function: its builder, its locals, and what may be done in it.
class Body {
 public:
  enum class Kind { constant, initialiser, function, action, state, guard, handler, test };

  Body(Program& whole, const Site& where, Kind body_kind, std::string name, Span span, Type result = Type::none);

  void open_block() { blocks_.emplace_back(); }
  void close_block();
  void declare(const syntax::Word& name, Value value, bool is_mutable, const syntax::Variable* declaration);

  /// Whether the statement being lowered is in no block but the body's own.
  bool is_at_top() const { return blocks_.size() == 2; }

  /// A local, or a value of the monster or the file.
  Found<Symbol> find(std::string_view name);
  /// Those that no other hides here.
  std::vector<Symbol> locals() const;
  /// Every name that could stand as a value here.
  std::vector<std::string> visible_values() const;

  /// Null outside a monster.
  ir::Monster* monster() {
    return site.owner != nullptr && test() == nullptr ? &program.module.monsters[site.owner->monster] : nullptr;
  }
  /// Null outside a test.
  Test* test() const { return site.owner != nullptr ? site.owner->test : nullptr; }
  bool can_wait() const { return kind == Kind::action || kind == Kind::state || kind == Kind::test; }
  /// Says why not, where this body cannot wait. `what` is the subject: "`wait`".
  bool may_wait(Span span, std::string_view what);

  template <typename... Arguments>
  Diagnostic& report(const Code& code, Span span, fmt::format_string<const Arguments&...> message,
                     const Arguments&... arguments) {
    return with_heir(program.diagnostics.report(code, span, message, arguments...));
  }
  void report_unknown(std::string_view what, const syntax::Word& name, const std::vector<std::string>& candidates) {
    program.report_unknown(what, name, site, candidates);
  }

  /// Ends the function, and enters it in the module at `id`.
  void finish(ir::FunctionId id);

  Program& program;
  /// In an initialiser, it changes with each variable.
  Site site;
  const Kind kind;
  ir::Builder out;
  Flow flow;
  /// What `super` means, if anything.
  Callable* replaced_function = nullptr;
  Symbol* replaced_value = nullptr;
  /// In an initialiser, the variable whose value is being lowered.
  const Symbol* initialising = nullptr;
  /// For a `fn`, its keyword.
  std::optional<Span> keyword;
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

  Diagnostic& with_heir(Diagnostic& diagnostic) const;

  Span span_;
  /// For each name, its declarations from the outermost in.
  std::unordered_map<std::string_view, std::vector<Local>> locals_;
  std::vector<std::vector<std::string_view>> blocks_{1};
};

}  // namespace gfc::sbl
