#pragma once

#include <functional>
#include <memory>
#include <stdexcept>

#include "languages/sbl/compile.h"

/// Evaluates SBL that has no effects, for watches, conditions, log messages and new values. The text goes through the
/// compiler's own parser, checker and lowering, once, and the result can then be evaluated any number of times.
namespace gfc::debugger {

/// Says, for the user, why a text cannot be compiled, or why it has no value just now.
class EvaluationError : public std::runtime_error {
 public:
  using runtime_error::runtime_error;
};

/// Where an expression stands, which decides the names that it sees.
struct EvaluationScope {
  /// It sees the locals that the statement which starts here would see. With no file, it sees only the members of
  /// `monster` and the names of its file.
  Span place;
  /// The name of the running monster's kind, as its `ir::Monster` has it, which may be a test's. In inherited code this
  /// is the heir. If the program has no such monster, the expression sees none's members.
  std::string monster;
};

/// What a stopped program holds. The debugger implements this, and an evaluation only reads through it.
class LiveValues {
 public:
  struct Monster {
    const sbl_monster* data;
    /// One of the monsters of `flat`.
    const ir::Monster* kind;
  };

  virtual ~LiveValues() = default;

  /// The module that is running, which says where each field lies.
  virtual const ir::Module& flat() const = 0;
  /// Absent where no monster is selected.
  virtual std::optional<Monster> self() const = 0;
  /// Absent unless the entity is a monster. It must also find a test, by `sbl::test_entity`.
  virtual std::optional<Monster> find(sbl_entity entity) const = 0;
  /// The bytes of a local or a parameter, laid out as `ir::Types` says, or null if it has no value here. Null will do
  /// for a `let` whose symbol has its constant, and for a state's argument that is in the monster's field.
  virtual const void* local(const sbl::Symbol& symbol) const = 0;
};

/// A value with a copy of its bytes, laid out as `types` says.
struct EvaluatedValue {
  /// The program's types under their usual numbers, followed by any that the expression added. Its texts may be
  /// numbered otherwise than the running module's, except in the bytes of a `new_value`, which are ready to be stored.
  std::shared_ptr<const ir::Types> types;
  ir::Type type;
  std::vector<std::byte> bytes;
};

/// A compiled expression. Copies share its code, and the program must outlive them.
class Expression {
 public:
  /// These throw EvaluationError if the text has a mistake, or if it could assign, wait, draw a random number or call
  /// the game, whether by itself or in a function that it calls. They may add types and texts to the typed program, but
  /// change nothing that is already there.
  static Expression compile(const sbl::Compiled& program, const EvaluationScope& scope, std::string_view text);
  /// It must give a bool.
  static Expression condition(const sbl::Compiled& program, const EvaluationScope& scope, std::string_view text);
  /// A value to store in a variable of this type, to which it is converted as an assignment would convert it.
  /// Evaluating it fails for a text that the running program lacks.
  static Expression new_value(const sbl::Compiled& program, const EvaluationScope& scope, std::string_view text,
                              ir::Type type);

  /// These throw EvaluationError for a trap, or for a local that has no value.
  EvaluatedValue evaluate(const LiveValues& values) const;
  /// For a condition.
  bool holds(const LiveValues& values) const;

 private:
  struct Code;

  explicit Expression(std::shared_ptr<const Code> code) : code_(std::move(code)) {}

  std::shared_ptr<const Code> code_;
};

/// The message of a log point: text with expressions in braces, such as `hp is {hp}`. `{{` and `}}` stand for braces.
class LogMessage {
 public:
  /// Throws EvaluationError as `Expression::compile` does, and for a brace that is not closed.
  LogMessage(const sbl::Compiled& program, const EvaluationScope& scope, std::string_view text);

  /// `show` writes each value. An expression that fails is written as its error, in angle brackets.
  std::string write(const LiveValues& values, const std::function<std::string(const EvaluatedValue&)>& show) const;

 private:
  std::vector<std::variant<std::string, Expression>> parts_;
};

}  // namespace gfc::debugger
