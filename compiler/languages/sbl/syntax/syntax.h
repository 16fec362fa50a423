#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/abandoned.h"
#include "support/box.h"

/// The syntax tree: SBL as it is written. The parser makes it, the checker turns it into the typed program, and the
/// editor quotes declarations from it. A name, a keyword or an operator is held as its span.
namespace gfc::sbl::syntax {

struct Expression;
struct Argument;
struct Link;
struct Suffix;

struct Literal {
  enum class Kind { integer, real, duration, boolean };

  Kind kind;
  /// For a duration, in seconds.
  double number;
};

struct Text {
  /// Without its quotes and escapes.
  std::string value;
};

struct Name {
  Span name;
};

/// `hit(target, 2)`, or a command such as `move to door by 2`, whose arguments all have labels.
struct Call {
  Span callee;
  std::vector<Argument> arguments;

  /// Empty unless it is a command.
  std::string_view first_label() const;
  bool is_command() const { return !first_label().empty(); }
};

/// `spawn Guard(ammo = 3)`. Each setting has a name.
struct Spawn {
  Span monster;
  std::vector<Argument> settings;
};

/// `threats.push(x)`.
struct Method {
  Box<Expression> receiver;
  Call call;
};

/// `if a { b } else if c { d } else { e }`, as a value.
struct Conditional {
  /// Each condition with its value, and then the last value.
  std::vector<Expression> parts;
};

/// It is a list where one is wanted.
struct Array {
  std::vector<Expression> elements;
};

struct Unary {
  Span op;
  Box<Expression> operand;
};

/// Binary operators, applied from the left: `a - b + c`. It is flat so that its length costs no stack.
struct Chain {
  Box<Expression> first;
  std::vector<Link> links;
};

/// `path[i].x`.
struct Access {
  Box<Expression> base;
  std::vector<Suffix> suffixes;
};

struct Expression {
  /// With its parentheses.
  Span span;
  std::variant<Literal, Text, Name, Call, Spawn, Array, Unary, Chain, Access, Method, Conditional> form;
  bool is_parenthesised = false;

  /// Null if it has another form.
  template <typename Form>
  const Form* as() const {
    return std::get_if<Form>(&form);
  }
  /// Whether it is a number, a bool or a text, with or without a sign.
  bool is_literal() const {
    const auto* unary = as<Unary>();
    return unary != nullptr ? unary->operand->is_literal() : as<Literal>() != nullptr || as<Text>() != nullptr;
  }
};

struct Argument {
  Span label;
  Expression value;
  /// Empty unless it is given by name, as in `spin = 2`.
  Span name;
};

struct Link {
  Span op;
  Expression operand;
};

/// `.field`, or else `[index]`.
struct Suffix {
  Span field;
  Box<Expression> index;
};

inline std::string_view Call::first_label() const { return arguments.empty() ? "" : arguments.front().label.text(); }

/// `[[element; dimensions[0]]; ..dimensions[1]]`.
struct Type {
  struct Dimension {
    Expression length;
    bool is_list;
  };

  Span element;
  std::vector<Dimension> dimensions;
};

/// A `const`, a `var`, a `let` or a `param`.
struct Variable {
  Span keyword;
  Span name;
  Box<Type> type;
  Box<Expression> value;
};

struct Statement;

struct Block {
  /// With its braces, if it has them.
  Span span;
  std::vector<Statement> statements;
};

/// A block and what selects it: the condition of an `if` or a guard.
struct Arm {
  Expression head;
  Block body;
};

struct Assignment {
  Box<Expression> target;
  /// `=`, `+=` and so on.
  Span op;
  Box<Expression> value;
};

struct If {
  std::vector<Arm> arms;
  Box<Block> otherwise;
};

/// An arm of a `match` with its patterns, or one of a `choose` with its weight.
struct Case {
  std::vector<Expression> heads;
  Block body;
};

struct Match {
  Box<Expression> subject;
  std::vector<Case> arms;
};

struct Choose {
  std::vector<Case> arms;
};

/// Without a condition, a `loop`.
struct While {
  Box<Expression> condition;
  Block body;
};

struct Repeat {
  Box<Expression> count;
  Block body;
};

/// Without `to`, it goes through the elements of `from`.
struct For {
  Span counter;
  Box<Expression> from, to;
  Block body;
};

/// A `race` or a `together`.
struct Fork {
  bool is_race;
  std::vector<Block> branches;
};

struct Wait {
  Box<Expression> ticks;
};

struct WaitUntil {
  Expression condition;
};

/// `wait for hurt(amount)`.
struct WaitFor {
  Span event;
  std::vector<Span> names;
  bool has_parentheses;
};

struct Defer {
  Block body;
};

struct Assert {
  Expression condition;
};

/// A `goto` or an `interrupt`.
struct Transition {
  bool is_interrupt;
  Call state;
};

/// A `break` or a `continue`.
struct LoopExit {
  bool is_break;
};

struct Stop {};

struct Return {
  Box<Expression> value;
};

/// By mistake, it may have no target.
struct Send {
  Box<Expression> target;
  Call event;
};

struct Expect {
  Expression condition;
};

/// A guard, a handler or a function, where none can be. The statement's keyword says which.
struct Misplaced {};

/// It had a syntax error, and might have been anything.
struct Broken {};

struct Statement {
  using Form =
      std::variant<Variable, Assignment, Expression, If, Match, Choose, While, Repeat, For, Fork, Wait, WaitUntil,
                   WaitFor, Defer, Assert, Transition, LoopExit, Stop, Return, Send, Expect, Misplaced, Broken>;

  /// Its first token.
  Span start;
  Form form;
};

/// `when condition { … }`.
struct Guard {
  /// From `when` to the end of the condition.
  Span heading;
  Arm arm;
};

struct Parameter {
  /// Empty unless the function is a command.
  Span label;
  Span name;
  Type type;
  Box<Expression> default_value;
};

/// Whatever has a name and may have parameters and a body. A struct's fields are its parameters.
struct Function {
  enum class Kind { function, action, state, handler, event, structure };

  Kind kind = Kind::function;
  /// Its first token.
  Span start;
  Span name;
  std::vector<Parameter> parameters;
  Box<Type> result;
  /// Absent for an extern, an event or a struct.
  std::optional<Block> body;
  /// These are the keyword, or else empty.
  Span cancellable;
  Span suspendable;
  /// There is a syntax error in or near it, so what it lacks is not reported.
  bool is_damaged = false;
  /// It is a handler without parentheses.
  bool ignores_arguments = false;

  bool says_extern() const { return start.text() == "extern"; }
  bool can_wait() const { return kind == Kind::action || kind == Kind::state; }
  /// Empty unless it is a command.
  std::string_view first_label() const { return parameters.empty() ? "" : parameters.front().label.text(); }
};

struct Enum {
  Span name;
  std::vector<Span> members;
};

/// What a monster, a group or a state runs without being called.
struct Reactions {
  std::vector<Guard> guards;
  std::vector<Function> handlers;
};

struct State : Function, Reactions {
  bool is_start = false;
  bool is_final = false;
  /// The innermost that it is written in, as an index into its monster's.
  std::optional<std::size_t> group;
};

struct Group : Reactions {
  Span name;
  /// From its keyword to its closing brace.
  Span extent;
  /// As for a state.
  std::optional<std::size_t> group;
};

/// What both a file and a monster can declare. A file's variables are its externs.
struct Declarations {
  std::vector<Variable> constants;
  std::vector<Variable> variables;
  std::vector<Function> functions;
};

struct Monster : Declarations, Reactions {
  Span name;
  std::optional<Span> parent;
  /// From its name to its closing brace.
  Span extent;
  /// These have those in its groups too, in written order.
  std::vector<State> states;
  std::vector<Group> groups;
  /// The first token of each constant, variable or function in a group. It counts as the monster's.
  std::vector<Span> strays;
  bool is_damaged = false;
};

struct Test {
  std::string name;
  /// Of its name.
  Span span;
  std::vector<Function> functions;
  Block body;
};

struct File : Declarations {
  /// Each is a name, or a path such as `ai/common`.
  std::vector<Span> uses;
  std::vector<Enum> enums;
  std::vector<Function> structs;
  /// Each `var` and `let` outside a monster, where none can be.
  std::vector<Variable> strays;
  std::vector<Function> events;
  std::vector<Monster> monsters;
  std::vector<Test> tests;
  Abandoned abandoned;
};

}  // namespace gfc::sbl::syntax
