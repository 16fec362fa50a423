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

/// `spawn Guard(ammo = 3)`. A setting's label is the variable's name.
struct Spawn {
  Span monster;
  std::vector<Argument> settings;
};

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
  std::variant<Literal, Text, Name, Call, Spawn, Array, Unary, Chain, Access> form;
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

/// `[[element; lengths[0]]; lengths[1]]`.
struct Type {
  Span element;
  std::vector<Expression> lengths;
};

/// A `const`, a `var` or a `let`.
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

/// A block and what selects it: the condition of an `if`, the pattern of a `match` or the weight in a `choose`.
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

struct Match {
  Box<Expression> subject;
  std::vector<Arm> arms;
};

struct Choose {
  std::vector<Arm> arms;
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

/// A `goto` or an `interrupt`.
struct Transition {
  bool is_interrupt;
  Span state;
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
  using Form = std::variant<Variable, Assignment, Expression, If, Match, Choose, While, Repeat, For, Fork, Wait,
                            WaitUntil, Transition, LoopExit, Stop, Return, Send, Expect, Misplaced, Broken>;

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

/// Whatever has a name and may have parameters and a body.
struct Function {
  enum class Kind { function, action, state, handler, event };

  Kind kind = Kind::function;
  /// Its first token.
  Span start;
  Span name;
  std::vector<Parameter> parameters;
  Box<Type> result;
  /// Absent for an extern or an event.
  std::optional<Block> body;
  /// The keyword, or else empty.
  Span cancellable;
  /// There is a syntax error in or near it, so what it lacks is not reported.
  bool is_damaged = false;
  /// It is a handler without parentheses.
  bool ignores_arguments = false;

  bool can_wait() const { return kind == Kind::action || kind == Kind::state; }
  /// Empty unless it is a command.
  std::string_view first_label() const { return parameters.empty() ? "" : parameters.front().label.text(); }
};

struct Enum {
  Span name;
  std::vector<Span> members;
};

/// What a monster or a state runs without being called.
struct Reactions {
  std::vector<Guard> guards;
  std::vector<Function> handlers;
};

struct State : Function, Reactions {
  bool is_start = false;
  bool is_final = false;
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
  std::vector<State> states;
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
  std::vector<Span> uses;
  std::vector<Enum> enums;
  std::vector<Function> events;
  std::vector<Monster> monsters;
  std::vector<Test> tests;
  Abandoned abandoned;
};

}  // namespace gfc::sbl::syntax
