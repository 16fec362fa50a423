#pragma once

#include <random>

#include "agree/vocabulary.h"

namespace gfc::test {

/// Writes random expressions and statements, from the patterns of vocabulary.h.
class CodeWriter {
 public:
  /// The states are `s0` and so on, and the last is final. The parameters of the first have defaults.
  static constexpr std::uint32_t state_count = 4;

  struct Variable {
    std::string name;
    char type;
    bool is_mutable = false;
  };
  /// What some code can see and do.
  struct Context {
    std::vector<Variable> variables;
    bool is_in_monster = false, can_wait = false, can_change_state = false, can_interrupt = false, can_break = false,
         can_return = true;
    /// 0 for none.
    char result = 0;
  };
  struct Function {
    /// The ways to call it, as patterns.
    std::vector<std::string> calls;
    char result;
    bool can_wait, can_change_state;
  };

  CodeWriter(std::uint32_t seed, Dialect dialect) : dialect_(dialect), random_(seed) {}

  Dialect dialect() const { return dialect_; }
  std::uint32_t below(std::size_t bound) { return static_cast<std::uint32_t>(random_() % bound); }
  bool one_in(std::uint32_t count) { return below(count) == 0; }
  /// One that the dialect can use.
  std::string_view pick(const Patterns& patterns);
  std::string fresh_name();
  char any_type();

  std::string fill(std::string_view pattern, const Context& context, int depth);
  std::string expression(char type, const Context& context, int depth);
  /// These add what they declare to the context.
  std::string statement(Context& context, int depth);
  std::string statements(Context& context, int depth);
  /// Most first call `owe`, and start their block with `repay`, so that the host can tell whether each runs once.
  std::string defer(const Context& context, int depth);
  /// A function's last `return`, sometimes of a variable that a `defer` then changes.
  std::string result(const Context& context);
  /// A `goto`, an `interrupt` or a `stop`. One that is `certain` to be reached waits first, where it can.
  std::string change_of_state(const Context& context, bool is_certain);

  /// Later code may call it.
  void add_function(Function function) { functions_.push_back(std::move(function)); }
  /// A letter for each parameter, for each state.
  void set_state_parameters(std::vector<std::string> types) { state_parameters_ = std::move(types); }

 private:
  const Variable* any_variable(const Context& context, const auto& fits);
  static bool can_call(const Function& function, const Context& context);
  std::string call_of(const Function& function, const Context& context, int depth);
  std::string arguments(std::string_view types, const Context& context);
  std::string block(Context context, int depth);
  std::string compound(const Context& context, int depth);
  std::string loop_heading(Context& inside);
  std::string pause(Context& context);
  std::string declaration(Context& context);
  std::string assignment(const Context& context);
  std::string change(const Variable& variable, const Context& context);
  std::string send(const Context& context);
  std::string call(const Context& context);
  std::string exit(const Context& context);

  Dialect dialect_;
  std::mt19937 random_;
  std::vector<Function> functions_;
  std::vector<std::string> state_parameters_;
  std::uint32_t names_ = 0;
};

}  // namespace gfc::test
