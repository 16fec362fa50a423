#pragma once

#include <llvm/IR/IRBuilder.h>

#include "backends/llvm/data.h"
#include "ir/abi/logging.h"

namespace gfc::codegen {

/// Writes the code around one function's calls of the game that lets a world record them: see sbl_program.log. It
/// writes nothing unless the module has `recorded_sources`.
class CallLog {
 public:
  CallLog(const ir::Module& flat, Data& data, llvm::IRBuilder<>& out, llvm::Value* self)
      : is_wanted_(!flat.recorded_sources.empty()),
        bytes_(ir::extern_bytes_of(flat)),
        data_(data),
        out_(out),
        self_(self) {}

  void before_call();
  /// `written` is the type of a result that the call has written to `place`, or none. It starts a new block.
  void after_call(llvm::Value* call, ir::Type written, llvm::Value* place);

 private:
  llvm::Value* entity();
  llvm::Value* extern_variables();
  llvm::Value* has_changed();

  bool is_wanted_;
  ir::ExternBytes bytes_;
  Data& data_;
  llvm::IRBuilder<>& out_;
  llvm::Value* self_;
  /// The entity and the extern vars as they were before the call.
  llvm::Value *entity_ = nullptr, *copy_ = nullptr;
};

}  // namespace gfc::codegen
