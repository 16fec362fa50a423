#pragma once

#include <forward_list>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/abandoned.h"
#include "support/thin_list.h"

/// SBL as it is written. Other languages may build such a tree too, so a node's meaning never depends on its span.
namespace gfc::sbl::syntax {

/// A name, a keyword or an operator.
struct Word {
  std::string_view text;
  Span span;
};

struct Expression {
  enum class Kind {
    /// `number` is the value; for a duration, in seconds.
    integer,
    real,
    duration,
    boolean,
    /// The text of `word` is the value.
    text,
    /// `word`.
    name,
    /// `word(operands…)`.
    call,
    /// `word marks[0] operands[0] marks[1] operands[1]…`.
    command,
    /// `spawn word(marks[0] = operands[0], …)`.
    spawn,
    /// `[operands…]`.
    array,
    /// `word operands[0]`.
    unary,
    /// `operands[0] marks[0] operands[1]…`, applied from the left. Being flat, it can be of any length.
    chain,
    /// `operands[0]`, followed by an index or a `member` for each further operand.
    access,
    /// `.word`.
    member,
  };

  Kind kind;
  Span span;
  Word word;
  double number = 0;
  ThinList<Expression> operands;
  ThinList<Word> marks;
  bool is_parenthesised = false;
};

/// `[[element; lengths[0]]; lengths[1]]`.
struct Type {
  Word element;
  ThinList<Expression> lengths;
};

/// Whatever has a name and a type: a constant, a variable or a parameter.
struct Variable {
  /// `const`, `var` or `let`; for a parameter, its label if it has one.
  Word keyword;
  Word name;
  std::optional<Type> type;
  std::unique_ptr<Expression> value;
};

struct Statement;
using Block = std::vector<Statement>;

struct Statement {
  enum class Kind {
    variable,
    /// `expressions[0] word expressions[1]`.
    assignment,
    expression,
    /// A block for each condition, and perhaps one more.
    if_,
    /// The subject, and then a pattern for each block.
    match,
    /// A weight for each block.
    choose,
    while_,
    loop,
    repeat,
    /// `for word in expressions[0]..expressions[1]`.
    for_,
    race,
    together,
    guard,
    wait,
    wait_until,
    /// `word` is the state.
    goto_,
    interrupt,
    stop,
    break_,
    continue_,
    return_,
    /// `send expressions[0].expressions[1]`, of which the second is a call. By mistake, the first may be missing.
    send,
    expect,
    /// A function or a handler, where none can be.
    declaration,
    /// It had a mistake, and might have been anything.
    broken,
  };

  Kind kind;
  /// Its first token.
  Span span;
  Word word;
  ThinList<Expression> expressions;
  ThinList<Block> blocks;
  /// Apart, since it is larger than all the rest.
  std::unique_ptr<Variable> variable;
};

/// Whatever has a name and may have parameters and a body.
struct Function {
  enum class Kind { function, action, state, handler, event };

  Kind kind = Kind::function;
  Word name;
  std::vector<Variable> parameters;
  std::optional<Type> result;
  /// Absent for an extern or an event. A check that keeps no code empties it once it is lowered, as it does guards.
  mutable std::optional<Block> body;
  /// There is a syntax error in or near it, so what it lacks is no news.
  bool is_damaged = false;
  /// Its first token.
  Span span;
  std::optional<Span> cancellable;
  /// A handler without parentheses.
  bool ignores_arguments = false;

  bool can_wait() const { return kind == Kind::action || kind == Kind::state; }
};

struct Enum {
  Word name;
  std::vector<Word> members;
};

/// What a monster or a state does without being asked by a body.
struct Reactions {
  mutable Block guards;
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
  Word name;
  std::optional<Word> parent;
  std::vector<State> states;
  bool is_damaged = false;
};

struct Test {
  std::string name;
  Span span;
  std::vector<Function> functions;
  Block body;
};

struct File : Declarations {
  std::vector<Word> uses;
  std::vector<Enum> enums;
  std::vector<Function> events;
  std::vector<Monster> monsters;
  std::vector<Test> tests;
  /// What the expressions of the kind `text` view.
  std::forward_list<std::string> texts;
  /// In bytes. A monster counts member by member.
  std::size_t longest_declaration = 0;
  Abandoned abandoned;
};

}  // namespace gfc::sbl::syntax
