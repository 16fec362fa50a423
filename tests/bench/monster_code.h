#pragma once

#include <gfc/monsters.h>

#include "ir/abi/executable.h"
#include "monsters/programs.h"
#include "project/project.h"

namespace gfc::bench {

/// The folder of the programs' sources and of their peers.
Path programs_folder();

/// A program as machine code from the JIT, compiled as gfc_jit compiles it.
class JitCode {
 public:
  explicit JitCode(const BuiltProgram& built);

  const sbl_program& program() const { return program_; }

 private:
  Project project_;
  AnalysedUnit unit_;
  ir::Module flat_;
  std::unique_ptr<ir::Executable> code_;
  std::vector<const sbl_type*> types_;
  sbl_program program_;
};

using Bytecode = std::unique_ptr<sbl_program, void (*)(sbl_program*)>;

/// Loads the program's .sbc file, as a game does.
Bytecode load_bytecode(const BuiltProgram& built);

}  // namespace gfc::bench
