#pragma once

#include "languages/sbl/check/checker.h"
#include "languages/sbl/typed/operators.h"

namespace gfc::sbl {

/// The state of checking one body, constant or initialiser: where it stands, its locals, and what may be done in it.
/// The functions below take one, and turn a piece of syntax into typed code.
class BodyChecker {
 public:
  /// `heading` is where a diagnostic points to say what the code is part of.
  BodyChecker(Checker& whole, const Site& where, CodeKind code_kind, Span heading)
      : checker(whole), program(whole.program), site(where), kind(code_kind), heading_(heading) {}

  Span heading() const { return heading_; }
  void open_block(Span extent) { blocks_.push_back({extent}); }
  void close_block();
  /// Whether the statement being checked is in no block but the body's own.
  bool is_at_top() const { return blocks_.size() == 2; }
  /// Its scope runs from `after` to the end of the block.
  Symbol& declare_local(Span name, std::optional<Type> type, Span after);
  void bring_into_scope(const Symbol& local);
  /// Says which state the code is part of, if any, and brings its arguments into scope.
  void enter_state(const Callable* owner);
  /// Notes that no heir can share the code.
  void depend_on_states();

  /// A local, or a value of the monster or the file.
  Found<Symbol> find(std::string_view name);
  /// Notes that the code means what it does only while the monster's members of this name do.
  void depend_on(std::string_view name);
  /// Every name that could stand as a value here.
  std::vector<std::string> visible_values() const;

  /// Null outside a monster.
  const Monster* monster() const { return site.owner != nullptr && !site.owner->test ? site.owner : nullptr; }
  /// Null outside a test.
  TestBlock* test() { return site.owner != nullptr && site.owner->test ? &*checker.edit(*site.owner).test : nullptr; }
  bool can_wait() const {
    return defer_depth == 0 && (kind == CodeKind::action || kind == CodeKind::state || kind == CodeKind::test);
  }
  /// Whether the code is run by a monster, as no constant or initial value is. If not, it says that `what` must be.
  bool is_run_time(Span span, std::string_view what);
  /// Says why not, where this body cannot wait. `what` is the subject: "`wait`".
  bool may_wait(Span span, std::string_view what);

  template <typename... Arguments>
  Diagnostic& report(const Code& code, Span span, fmt::format_string<const Arguments&...> message,
                     const Arguments&... arguments) {
    return mention_heir(checker.diagnostics.report(code, span, message, arguments...), site);
  }
  void report_unknown(std::string_view what, Span name, const std::vector<std::string>& candidates) {
    checker.report_unknown(what, name, site, candidates);
  }

  /// Stores the body in the program.
  const Body& finish(typed::Block statements, Span extent);

  Checker& checker;
  Program& program;
  /// In an initialiser, it changes while the value of `super()` is checked.
  Site site;
  const CodeKind kind;
  /// What it returns. Absent where that has an error.
  std::optional<Type> result = Type::none;
  /// A function's first token.
  Span keyword;
  /// What `super` calls in a function.
  const Callable* replaced_function = nullptr;
  const Callable* state = nullptr;
  /// The constant or the variable whose value is being checked.
  const Symbol* defining = nullptr;
  /// See Initialiser.
  std::vector<const Symbol*> prerequisites;
  /// How many `defer`s lie around the code. Each counts as a branch too.
  std::size_t defer_depth = 0;
  /// How many branches of a race or a together, commands, and right sides of an `and` or an `or` lie around the code.
  std::size_t branch_depth = 0;
  std::size_t command_depth = 0;
  std::size_t short_circuit_depth = 0;
  /// The `branch_depth` of each loop around the code.
  std::vector<std::size_t> loops;

 private:
  struct OpenBlock {
    Span extent;
    std::vector<std::string_view> names;
  };
  struct Binding {
    const Symbol* local;
    std::size_t block;
  };

  Span heading_;
  std::vector<const Symbol*> locals_;
  /// For each name, its declarations from the outermost in.
  std::unordered_map<std::string_view, std::vector<Binding>> bindings_;
  std::vector<OpenBlock> blocks_;
};

/// An expression whose error has been reported, and which therefore causes no more.
inline typed::Expression error_in(std::vector<typed::Expression> parts) {
  return {.form = typed::Error{std::move(parts)}};
}
template <std::same_as<typed::Expression>... Parts>
typed::Expression error_with(Parts... parts) {
  std::vector<typed::Expression> all;
  (all.push_back(std::move(parts)), ...);
  return error_in(std::move(all));
}
/// Absent for an error.
inline std::optional<Type> type_of(const typed::Expression& expression) {
  return expression.is_error() ? std::nullopt : std::optional(expression.type);
}

// expressions.cpp

/// The result may be of type `none`. `hint` only guides the type of an array literal or an `if`.
typed::Expression check_any(BodyChecker& body, const syntax::Expression& written, std::optional<Type> hint = {});
/// It must give a value, and if there is a `wanted` type, one that converts to it.
typed::Expression check_value(BodyChecker& body, const syntax::Expression& written, std::optional<Type> wanted = {});
/// The same, for what `check_any` gave for the text at `span`.
typed::Expression require_value(BodyChecker& body, typed::Expression checked, Span span, std::optional<Type> wanted);
/// An int becomes a float where one is wanted, and some types widen. Any other difference is an error at `span`.
typed::Expression convert(BodyChecker& body, typed::Expression value, Type wanted, Span span);
/// Whether a value of one type converts to the other. If not, it reports that at `span`.
bool require_convertible(BodyChecker& body, Type from, Type wanted, Span span);
/// The type that all these values convert to, such as `float` for an int and a float. Absent after an error, which is
/// reported at the span of the first that fits no other.
std::optional<Type> common_type(BodyChecker& body, std::span<const typed::Expression* const> values,
                                std::span<const Span> spans);
/// The right side of an operator. An array literal takes the type of the left side, so `items == []` is sound.
typed::Expression check_operand(BodyChecker& body, const syntax::Expression& written, std::optional<Type> left);
/// Of a chain's first operand and its first `link_count` links.
typed::Expression check_chain(BodyChecker& body, const syntax::Chain& chain, std::size_t link_count);

struct CheckedOperation {
  typed::Operation operation;
  /// Absent after an error, here or in an operand.
  std::optional<Type> result;
};
CheckedOperation check_operation(BodyChecker& body, const BinaryOperator& op, Span span, std::optional<Type> left,
                                 std::optional<Type> right);

// names.cpp

/// Like `check_value`, for what is to be assigned or measured and not read.
typed::Expression check_place(BodyChecker& body, const syntax::Expression& written);
/// The declaration that a place is part of. Null if it has none.
const Symbol* symbol_of(const typed::Expression& place);
/// Whether the place can be changed. If not, it reports that at `span`.
bool require_mutable(BodyChecker& body, const typed::Expression& place, Span span);
/// The Property that a name stands for, either alone in a monster's code or after a handle's dot. Absent for none.
std::optional<typed::Property> property_named(std::string_view name, bool is_of_running_monster);
Type type_of(typed::Property property, const Monster* monster);

// calls.cpp

/// A call or a command, of a declared function or a built-in one.
typed::Expression check_call(BodyChecker& body, const syntax::Call& call, Span span);
/// Of a state or an event, which may be named anywhere. Gives a typed::Call, or an error.
typed::Expression check_arguments(BodyChecker& body, const syntax::Call& call, Span span, const Callable& callee);
/// The event of this name. Null after an error.
const Callable* find_event(BodyChecker& body, Span name);
typed::Statement::Form check_send(BodyChecker& body, const syntax::Send& send);
/// How a function of this name is called, such as `look for target [within range]`; absent if there is none.
std::optional<std::string> usage_of(const BodyChecker& body, std::string_view name);
/// For a call that could do with fewer arguments.
void warn_of_decimal_commas(BodyChecker& body, const syntax::Call& call);

// builtin_calls.cpp

typed::Expression check_builtin_call(BodyChecker& body, const Builtin& builtin, const syntax::Call& call, Span span);

// lists.cpp

typed::Expression check_method(BodyChecker& body, const syntax::Method& method, Span span);
/// `x in items`, or `state in group`.
typed::Expression check_membership(BodyChecker& body, typed::Expression left, const syntax::Link& link, Span span);

// other_monsters.cpp

typed::Expression check_spawn(BodyChecker& body, const syntax::Spawn& spawn, Span span);
/// `.name` after a handle of the monster. Absent after an error.
std::optional<typed::Step> check_member(BodyChecker& body, const Monster& monster, Span name);
/// `is` or `as`.
typed::Expression check_kind_test(BodyChecker& body, typed::Expression left, const syntax::Link& link, Span span);

// folding.cpp

/// The value of an expression that depends only on constants.
std::optional<Operand> fold(ir::Module& tables, const typed::Expression& expression);
/// The same, with an error at `span` for any other. `what` is its subject: "a pattern".
std::optional<Operand> require_constant(BodyChecker& body, const typed::Expression& expression, Span span,
                                        std::string_view what);

// statements.cpp

/// In a scope of its own.
typed::Block check_block(BodyChecker& body, const syntax::Block& block);
/// A condition and its block, of an `if` or a guard.
typed::Arm check_conditional(BodyChecker& body, const syntax::Arm& arm);

// patterns.cpp

typed::Match check_match(BodyChecker& body, const syntax::Match& match, Span keyword);

// variables.cpp

/// A `let` or a `var` in a body.
typed::Declaration check_declaration(BodyChecker& body, const syntax::Variable& written);
/// Gives a monster's variable its type, its field and its initialiser, unless it has them or is getting them.
void check_initialiser(Checker& checker, const Symbol& variable);
/// `super()` in the value of a constant or a variable.
typed::Expression check_replaced_value(BodyChecker& body, const Symbol& replaced, Span span);

// test_code.cpp

typed::Statement::Form check_expect(BodyChecker& body, const syntax::Expect& expect, Span keyword);
/// False if the statement is not `map(…)` in a test.
bool check_map(BodyChecker& body, const syntax::Expression& statement);

}  // namespace gfc::sbl
