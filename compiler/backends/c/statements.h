#pragma once

#include "backends/c/data.h"
#include "backends/c/line_directives.h"

namespace gfc::ir {

/// What the C functions of one file know of each other.
struct CFunctions {
  std::vector<std::string> names;
  /// Only these take a frame.
  std::vector<bool> uses_frame;
  /// By field: the monster that has it, or null if every monster does.
  std::vector<const Monster*> owners;
};

/// Turns one flat function's instructions, but for its jumps, into C. A temporary that is used once becomes part of a
/// larger expression.
///
/// A frame is an array of int32_t. Whatever else lies in it is reached through memcpy or as bytes, as C's rules on
/// aliasing demand.
class CStatements {
 public:
  struct Expression {
    std::string text;
    /// It needs parentheses inside another.
    bool is_compound = false;
    /// For a condition that has a plainer opposite than `!(…)`.
    std::string opposite;

    std::string nested() const { return is_compound ? '(' + text + ')' : text; }
    std::string negated() const { return opposite.empty() ? '!' + nested() : opposite; }
  };

  CStatements(const Module& flat, const CFunctions& functions, FunctionId id, CData& data);

  /// The lines for an instruction that does not end its block. There may be none yet.
  std::vector<std::string> write(const Instruction& instruction);
  Expression value_of(const Operand& scalar);
  /// The one statement for a block that only traps.
  std::optional<std::string> as_trap(const Block& block);

  /// These two are known once every instruction has been written.
  std::string signature() const;
  std::vector<std::string> declarations() const;

 private:
  struct Location {
    std::string lvalue;
    Type type;
    bool is_in_frame = false;
  };
  struct Usage {
    std::uint32_t reads = 0;

    bool is_named_in_c = false;
    bool is_read_in_c = false;
  };

  bool is_temporary(const Operand& local) const {
    return is_temporary_[local.bits] && function_.locals[local.bits].name.empty();
  }
  bool is_wanted(const Operand& result) const {
    return result.is_local() && (usages_[result.bits].reads != 0 || !is_temporary(result));
  }
  const std::string& name_of_local(LocalId id) const { return names_[id]; }

  Location locate(const Place& place, bool is_read);
  Location locate_in_frame(const Place& place);
  Expression read(const Location& location);
  void put(const Location& to, const Expression& value);
  void assign(const Operand& result, Expression value);
  void copy(const Location& to, const Operand& from);
  void copy(const Location& to, const Location& from);
  /// Gives each expression that is still waiting for its use its variable, before anything can change what it reads.
  void settle();

  Expression compute(const Instruction& instruction);
  Expression compare(const Instruction& instruction);
  /// The address of the operand as its own type, by way of a copy if need be.
  std::string pointer_to(const Operand& operand, bool may_change);
  void write_call(const Instruction& call);
  void write_extern_call(const Instruction& call);
  void write_send(const Instruction& send);
  /// Declares `values` for the next call, with a null one for each that is no operand.
  void declare_values(const std::vector<Operand>& operands);
  void write_print(const Instruction& print);
  void write_spawn(const Instruction& spawn);
  /// A call of the host that gives the address of another monster's field, or NULL.
  std::string find(const Operand& entity, std::uint32_t kind, FieldId field);
  /// Writes a call of a function of the host's, or of the file's, with the copies around it.
  void finish_call(const std::string& call, const Operand& result);
  /// The same for a call that a recording holds. `written` is the type of a result in the last argument.
  void call_game(const std::string& function, const std::vector<std::string>& arguments, const Operand& result,
                 Type written = Type::none);

  const Module& flat_;
  const Types& types_;
  const CFunctions& functions_;
  FunctionId id_;
  const Function& function_;
  CData& data_;
  std::vector<bool> is_temporary_;
  std::vector<Usage> usages_;
  std::vector<std::string> names_;
  const Monster* owner_ = nullptr;
  bool uses_self_ = false;
  bool uses_base_ = false;
  bool uses_host_ = false;
  std::map<LocalId, Expression> waiting_;
  std::vector<std::string> lines_, before_call_, after_call_;
};

/// The definition of a flat function. Forward branches become `if` and `else`, and other jumps `goto`.
std::string write_c_function(const Module& flat, const CFunctions& functions, FunctionId id, CData& data,
                             LineDirectives& directives);

}  // namespace gfc::ir
