#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "ir/instructions.h"
#include "support/box.h"

/// Typed code: expressions and statements with every name resolved, every type known and every conversion explicit.
/// The checker makes it and lowering reads it. It may hold errors, which have been reported.
namespace gfc::sbl {

using ir::Operand;
using ir::Type;

struct BinaryOperator;
struct Builtin;
struct Callable;
struct Monster;
struct Symbol;

namespace typed {

struct Expression;
struct Link;
struct Setting;
struct Step;

/// An expression with an error. Its parts are kept for the calls that they make.
struct Error {
  std::vector<Expression> parts;
};

/// A number, a text, a member of an enum, a state or `none`.
struct Literal {
  Operand value;
};

/// The first value of a variable that declares none: zero, but with the defaults of any struct in it.
struct Zero {};

/// An argument that is left out. The callee supplies it, since an heir's version may have another default.
struct Default {};

/// A constant, a variable, a local, a state's argument or an extern. In code that an heir shares, a member stands for
/// the heir's version.
struct Variable {
  const Symbol* symbol;
};

/// What every monster has without declaring it. Alone it is the running monster's, and after a handle that monster's.
enum class Property { id, self, tick, state, stopped };

struct Access {
  Box<Expression> base;
  std::vector<Step> steps;
};

/// An array or a list. Its elements are converted to those of its type.
struct Array {
  std::vector<Expression> elements;
};

/// An int as a float, an entity as another type of entity, a state as an heir's, or an array or a list as a list.
struct Conversion {
  Box<Expression> operand;
};

/// `-`, `~` or `not`.
struct Unary {
  bool is_negation;
  Box<Expression> operand;
};

/// Binary operators, applied from the left.
struct Chain {
  Box<Expression> first;
  std::vector<Link> links;
};

/// It has an argument for each parameter. Calling a struct makes one.
struct Call {
  /// Null for `super`. As with Variable, a member stands for the heir's version.
  const Callable* callee;
  std::vector<Expression> arguments;
  /// The indices of the arguments, as they are written and evaluated. Empty unless names put them out of order.
  std::vector<std::uint32_t> order;
};

struct BuiltinCall {
  const Builtin* builtin;
  std::vector<Expression> arguments;
};

/// `push`, `remove` or `clear`.
struct ListChange {
  enum class Kind { push, remove, clear };

  Kind kind;
  Box<Expression> list;
  Box<Expression> argument;
};

/// `x in items`.
struct Contains {
  Box<Expression> element, items;
};

/// An `if` that gives a value.
struct Conditional {
  /// Each condition with its value, and then the last value. The values are converted to the type of the whole.
  std::vector<Expression> parts;
};

/// `e is Captain` or `e as Captain`.
struct KindTest {
  Box<Expression> entity;
  const Monster* kind;
  bool is_cast;
};

/// `state in alive`.
struct InGroup {
  Box<Expression> state;
  /// An index into the groups of the monster whose state it is.
  std::uint32_t group;
};

struct Spawn {
  /// Null for a test's plain entity.
  const Monster* kind;
  /// In written order.
  std::vector<Setting> settings;
};

struct Expression {
  /// Where a trap or a trace would point: for a call, the callee's name.
  Span span;
  /// `none` for an error, and for a call that gives nothing.
  Type type = Type::none;
  std::variant<Error, Literal, Zero, Default, Variable, Property, Access, Array, Conversion, Unary, Chain, Call,
               BuiltinCall, ListChange, Contains, Conditional, KindTest, InGroup, Spawn>
      form;

  /// Null if it has another form.
  template <typename Form>
  const Form* as() const {
    return std::get_if<Form>(&form);
  }
  bool is_error() const { return as<Error>() != nullptr; }
};

struct Operation {
  const BinaryOperator* op;
  Span span;
  /// The type that both sides are first converted to, if they are handles, states or lists of different types.
  Type common = Type::none;
};

struct Link {
  Operation operation;
  Expression operand;
};

/// For a test's `state = …`, it has no variable, and its value is a Call of the state.
struct Setting {
  const Symbol* variable;
  Expression value;
};

/// One `[index]` or `.name` of an Access.
struct Step {
  /// It is an int or an enum.
  struct Index {
    Box<Expression> index;
  };
  /// An index into the type's fields.
  struct Field {
    std::uint32_t index;
  };
  /// A constant or a variable of the monster that a handle refers to.
  struct Member {
    const Symbol* symbol;
    /// For a constant: an heir may have another value.
    bool may_vary = false;
  };

  Span span;
  /// Of what it leads to.
  Type type;
  std::variant<Index, Field, Member, Property> form;
};

struct Statement;
using Block = std::vector<Statement>;

/// A block with its condition or its weight.
struct Arm {
  Expression head;
  Block body;
};

/// A statement that needs no code: a test's `map`, or a mistake.
struct Nothing {};

/// A `let` or a `var`. Without a value, it starts at zero.
struct Declaration {
  const Symbol* variable;
  Box<Expression> value;
};

struct Assignment {
  Box<Expression> target;
  /// Its `op` is null for a plain `=`.
  Operation operation;
  Box<Expression> value;
};

struct If {
  std::vector<Arm> arms;
  std::optional<Block> otherwise;
};

struct Match {
  struct Case {
    /// One that can never match is an error. `_` is not among them.
    std::vector<Expression> patterns;
    bool has_wildcard = false;
    Block body;
  };

  Box<Expression> subject;
  std::vector<Case> cases;
};

struct Choose {
  std::vector<Arm> arms;
};

/// Without a condition, a `loop` or a `while true`.
struct While {
  Box<Expression> condition;
  Block body;
};

struct Repeat {
  Box<Expression> count;
  Block body;
};

struct For {
  const Symbol* counter;
  Box<Expression> from, to;
  Block body;
};

/// `for x in items`.
struct ForEach {
  const Symbol* element;
  Box<Expression> items;
  Block body;
};

/// A `race` or a `together`.
struct Fork {
  bool is_race;
  std::vector<Block> branches;
};

struct Wait {
  Expression ticks;
};

struct WaitUntil {
  Expression condition;
};

struct WaitFor {
  const Callable* event;
  /// The local for each of its arguments, or null for `_`. Empty if it has no parentheses.
  std::vector<const Symbol*> arguments;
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
  /// Absent after an error.
  std::optional<std::uint32_t> state;
  /// For a state with parameters, a Call of it, or an error.
  Box<Expression> call;
};

/// A `break` or a `continue`.
struct LoopExit {
  bool is_break;
};

struct Stop {};

struct Return {
  Box<Expression> value;
};

struct Send {
  Box<Expression> target;
  /// Its callee is the event.
  Call event;
};

struct Expect {
  /// One side of an `and`. A comparison is kept apart from its left side, so that a failure can show both values.
  struct Claim {
    Span span;
    Expression left;
    std::optional<Link> comparison;
  };

  std::vector<Claim> claims;
};

struct Statement {
  using Form =
      std::variant<Nothing, Declaration, Assignment, Expression, If, Match, Choose, While, Repeat, For, ForEach, Fork,
                   Wait, WaitUntil, WaitFor, Defer, Assert, Transition, LoopExit, Stop, Return, Send, Expect>;

  /// Its first token.
  Span start;
  Form form;
};

}  // namespace typed
}  // namespace gfc::sbl
