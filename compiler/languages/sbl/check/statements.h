#pragma once

#include <span>

#include "languages/sbl/check/expressions.h"

namespace gfc::sbl {

/// Lowers statements into a body.
class Statements {
 public:
  explicit Statements(Body& body) : body_(body), program_(body.program), out_(body.out), expressions_(body) {}

  /// In a scope of its own.
  void block(std::span<const syntax::Statement> statements);
  /// An `if`, or a guard, which means the same once it is tested.
  void conditional(const syntax::Statement& statement);

  struct Initial {
    std::optional<Type> type;
    /// Absent for zero.
    Value value;
  };
  /// The type and first value of a `let` or a `var`. `required` is as Program::required_type gives it.
  Initial initial(const syntax::Variable& variable, std::optional<Type> required);

 private:
  using Label = ir::Builder::Label;
  struct Loop {
    Label next_turn;
    Label exit;
    std::size_t branch_depth;
    bool has_break = false;
  };

  void lower(const syntax::Statement& statement);
  void variable(const syntax::Variable& variable);
  void assignment(const syntax::Statement& statement);
  void expression(const syntax::Expression& expression);

  /// Goes to one label or the other by a condition; to both, for all that is known, if it has an error.
  void branch_on(const syntax::Expression& condition, Label if_true, Label if_false);
  void while_loop(const syntax::Statement& statement);
  void counted_loop(const syntax::Statement& statement);
  /// Gives whether it has a `break`.
  bool loop_body(const syntax::Statement& statement, Label next_turn, Label exit);
  void leave_loop(const syntax::Statement& statement);
  void return_from(const syntax::Statement& statement);

  void wait(const syntax::Statement& statement);
  void fork(const syntax::Statement& statement);
  void change_state(const syntax::Statement& statement);

  Body& body_;
  Program& program_;
  ir::Builder& out_;
  Expressions expressions_;
  std::vector<Loop> loops_;
  /// How many of each have been lowered.
  std::size_t returns_ = 0;
  std::size_t constant_conditions_ = 0;
};

}  // namespace gfc::sbl
