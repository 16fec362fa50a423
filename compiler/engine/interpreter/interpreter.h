#pragma once

#include <deque>

#include <gfc/detail/loaded_code.h>

#include "backends/bytecode/bytecode.h"
#include "engine/interpreter/foreign_function.h"
#include "ir/abi/executable.h"

namespace gfc::engine {

/// A flat module on the runtime's virtual machine, which needs no memory that is both written and executed. A derived
/// class says what the code calls.
class BytecodeExecutable : public ir::Executable {
 public:
  const sbl_type& type_of(const ir::Monster& monster) override { return *types_by_name_.at(monster.name); }
  decltype(sbl_program::log) log() override { return code_->log(); }
  /// In the order of the module's monsters.
  std::span<const sbl_type> types() const { return code_->types(); }
  std::span<const sbl_event> events() const { return code_->events(); }

 protected:
  /// Throws Failure for a module that is beyond the limits of bytecode.
  static runtime::bytecode::File verified_bytecode(const ir::Module& flat, ir::Effort effort);
  /// Call it once, with the bytecode that was made from this module with this effort.
  void load(const ir::Module& flat, ir::Effort effort, runtime::bytecode::File file, runtime::bytecode::Host host);

 private:
  std::optional<runtime::bytecode::LoadedCode> code_;
  std::map<std::string_view, const sbl_type*> types_by_name_;
};

/// Calls the host's C functions.
class Interpreter final : public BytecodeExecutable {
 public:
  /// `externs` must hold all that the module calls.
  Interpreter(const ir::Module& flat, const ir::Externs& externs, ir::Effort effort = ir::Effort::usual);

 private:
  std::deque<ForeignFunction> functions_;
};

/// Enough for the plain entry points of two loads of a very large game.
runtime::bytecode::EntryPool large_entry_pool();

}  // namespace gfc::engine
