#pragma once

#include "reference/actor.h"

namespace gfc::test::reference {

namespace typed = sbl::typed;

/// For a call of a function, an action or a handler.
Frame frame_for(const sbl::Callable& callable, const Values& arguments, Values state_arguments);
/// Runs a strand's `defer`s, from the last, until only so many are pending.
void run_deferred(Actor& actor, Strand& strand, std::size_t left);

/// Runs the code of one frame in one strand. It must outlive the tasks that it gives.
class Walker {
 public:
  Walker(Actor& actor, Strand& strand, Frame frame)
      : actor_(actor), strand_(strand), frame_(std::make_shared<Frame>(std::move(frame))) {}
  Walker(Actor& actor, Strand& strand, const Strand::Deferred& deferred)
      : actor_(actor), strand_(strand), frame_(deferred.frame) {}

  /// Makes the block all that its strand does. The strand keeps a copy of the walker.
  void start(const typed::Block& statements) const;
  Task<Flow> block(const typed::Block& statements);
  Task<Value> value(const typed::Expression& expression);

 private:
  /// A part of a variable, or else of a temporary value, with its indices worked out.
  struct Place {
    const sbl::Symbol* variable = nullptr;
    Value temporary;
    /// The monster that has the variable, where it is reached through a handle.
    std::optional<Value> owner;
    std::vector<std::int32_t> path;
  };

  Walker(const Walker& other, Strand& branch) : actor_(other.actor_), strand_(branch), frame_(other.frame_) {}

  const ir::Module& tables() const { return actor_.program.tables; }
  /// Gives whether the loop goes on, and sets `flow` to how the whole loop ends.
  Task<bool> turn(const typed::Block& body, Flow& flow);

  Task<Flow> run(const typed::Declaration& declaration);
  Task<Flow> run(const typed::Assignment& assignment);
  Task<Flow> run(const typed::Expression& expression);
  Task<Flow> run(const typed::If& choice);
  Task<Flow> run(const typed::Match& match);
  Task<Flow> run(const typed::While& loop);
  Task<Flow> run(const typed::Repeat& loop);
  Task<Flow> run(const typed::For& loop);
  Task<Flow> run(const typed::ForEach& loop);
  Task<Flow> run(const typed::Fork& fork);
  Task<Flow> run(const typed::Wait& wait);
  Task<Flow> run(const typed::WaitUntil& wait);
  Task<Flow> run(const typed::WaitFor& wait);
  Task<Flow> run(const typed::Defer& defer);
  Task<Flow> run(const typed::Assert& assertion);
  Task<Flow> run(const typed::Transition& transition);
  static Task<Flow> run(const typed::LoopExit& exit);
  Task<Flow> run(const typed::Stop& stop);
  Task<Flow> run(const typed::Return& exit);
  Task<Flow> run(const typed::Send& send);

  /// `type` is the whole expression's.
  Task<Value> evaluate(const typed::Literal& literal, ir::Type type);
  Task<Value> evaluate(const typed::Zero& zero, ir::Type type);
  Task<Value> evaluate(const typed::Variable& variable, ir::Type type);
  Task<Value> evaluate(const typed::Property& property, ir::Type type);
  Task<Value> evaluate(const typed::Access& access, ir::Type type);
  Task<Value> evaluate(const typed::Array& array, ir::Type type);
  Task<Value> evaluate(const typed::Conversion& conversion, ir::Type type);
  Task<Value> evaluate(const typed::Unary& unary, ir::Type type);
  Task<Value> evaluate(const typed::Chain& chain, ir::Type type);
  Task<Value> evaluate(const typed::Call& call, ir::Type type);
  Task<Value> evaluate(const typed::BuiltinCall& call, ir::Type type);
  Task<Value> evaluate(const typed::ListChange& change, ir::Type type);
  Task<Value> evaluate(const typed::Contains& test, ir::Type type);
  Task<Value> evaluate(const typed::Conditional& choice, ir::Type type);
  Task<Value> evaluate(const typed::KindTest& test, ir::Type type);
  Task<Value> evaluate(const typed::InGroup& test, ir::Type type);
  Task<Value> evaluate(const typed::Spawn& spawn, ir::Type type);

  Task<Values> values(const std::vector<typed::Expression>& expressions);
  Task<Values> arguments(const typed::Call& call, const sbl::Callable& callee);
  Task<Value> extern_action(const sbl::Callable& action, Values given);
  Task<Place> place(const typed::Expression& target);
  Task<Place> place(const typed::Access& access);
  /// It traps if an index is out of range, or the owner is gone.
  Value& contents(Place& found);
  /// Traps if there is none.
  Actor& actor_of(const Value& handle);

  Actor& actor_;
  Strand& strand_;
  std::shared_ptr<Frame> frame_;
};

}  // namespace gfc::test::reference
