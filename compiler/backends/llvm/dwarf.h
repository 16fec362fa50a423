#pragma once

#include <map>

#include <llvm/IR/DIBuilder.h>

#include "ir/module.h"

namespace gfc::codegen {

/// Describes a module's functions and lines to LLVM, which writes them as DWARF. It describes no variables or types.
class Dwarf {
 public:
  /// It adds a compile unit, which is named for `main_file`.
  Dwarf(const ir::Module& flat, const SourceFile& main_file, llvm::Module& module);

  /// Gives the location of the function's heading. Null for one that has no source, such as `sin`.
  llvm::DILocation* describe(ir::FunctionId id, llvm::Function& function);
  /// For an instruction of a function that has been described. Null if it has no place in the source.
  llvm::DILocation* locate(ir::FunctionId id, const ir::Instruction& instruction);
  /// LLVM copies a load to each path that may need its value, and a breakpoint on its line would land on one of those.
  static void forget_lines_of_loads(llvm::Function& function);
  /// For a finished function that the back end has made for a monster. All of it lies at the monster's heading.
  void describe_entry_point(const ir::Monster& monster, llvm::Function& function);
  /// Call this once, when every function is complete.
  void finish() { builder_.finalize(); }

 private:
  llvm::DIFile* file_of(const SourceFile& source);
  llvm::DISubprogram* new_subprogram(llvm::StringRef name, Span heading, bool is_exported);
  llvm::DISubprogram* subprogram_of(ir::FunctionId id);
  llvm::DILocation* location_in(llvm::DISubprogram* function, Span span, llvm::DILocation* call = nullptr);
  llvm::DILocation* locate(ir::FunctionId id, Span span, std::uint32_t inlined_call);
  llvm::DILocation* site_of(ir::FunctionId id, std::uint32_t inlined_call);

  const ir::Module& flat_;
  llvm::DIBuilder builder_;
  std::map<const SourceFile*, llvm::DIFile*> files_;
  std::map<ir::FunctionId, llvm::DISubprogram*> subprograms_;
  /// By the function that has the code, and the `inlined_call`.
  std::map<std::pair<ir::FunctionId, std::uint32_t>, llvm::DILocation*> sites_;
};

}  // namespace gfc::codegen
