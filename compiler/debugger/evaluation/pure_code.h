#pragma once

#include "debugger/evaluation/live_reader.h"

namespace gfc::debugger {

/// A module from `sbl::lower_expression` that has no effects, made ready to run. It is run as it stands, instruction by
/// instruction, since the engines can enter code only through a monster of their own, and take far longer to start.
class PureCode {
 public:
  /// `inputs` are the locals for which the module's first function has parameters.
  PureCode(ir::Module module, const std::vector<const sbl::Symbol*>& inputs);

  const ir::Module& module() const { return module_; }
  /// Gives the bytes of the first function's result. Throws EvaluationError for a trap.
  std::vector<std::byte> run(LiveReader& live) const;

 private:
  class Run;

  struct FrameLayout {
    /// By local.
    std::vector<std::size_t> offsets;
    std::size_t size = 0;
  };
  struct Input {
    ir::LocalId parameter;
    const sbl::Symbol* symbol;
  };

  void keep_if_aggregate(ir::Operand constant);

  ir::Module module_;
  /// By function.
  std::vector<FrameLayout> frames_;
  /// The bytes of each constant aggregate that is used, by its index.
  std::map<std::uint32_t, std::vector<std::byte>> aggregates_;
  /// Only those that are read, since the others may have no value.
  std::vector<Input> inputs_;
};

}  // namespace gfc::debugger
