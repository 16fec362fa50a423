#pragma once

#include "backends/llvm/function_writer.h"
#include "ir/module.h"

namespace gfc::codegen {

/// Writes a function that runs flat functions, such as the tick, on monsters of one kind.
class TickWriter : protected FunctionWriter {
 public:
  TickWriter(llvm::Function& function, const ir::Monster& monster, const std::vector<llvm::Function*>& functions)
      : FunctionWriter(function), monster_(monster), functions_(functions) {}

  void write_in_order(llvm::Value* first, llvm::Value* count, llvm::Value* host) {
    llvm::AllocaInst* self = variable(first);
    llvm::Value* end = monster_at(first, count);
    const auto tick_one = [&] {
      call(monster_.tick, get(self), host);
      set(self, monster_at(get(self), number(1)));
    };
    repeat_while([&] { return out.CreateICmpNE(get(self), end); }, tick_one);
    out.CreateRetVoid();
  }

 protected:
  llvm::Value* null() { return llvm::Constant::getNullValue(out.getPtrTy()); }
  llvm::Value* monster_at(llvm::Value* first, llvm::Value* index) {
    return out.CreateInBoundsGEP(llvm::ArrayType::get(out.getInt8Ty(), monster_.size), first, index);
  }

  llvm::Value* call(ir::FunctionId id, llvm::Value* self, llvm::Value* host) {
    llvm::Function* callee = functions_[id];
    if (!callee->hasFnAttribute(llvm::Attribute::NoInline)) callee->addFnAttr(llvm::Attribute::AlwaysInline);
    llvm::Value* frame = out.CreateConstInBoundsGEP1_32(out.getInt8Ty(), self, monster_.frame_offset);
    return out.CreateZExt(out.CreateCall(callee, {self, host, frame}), size_type);
  }

  const ir::Monster& monster_;
  const std::vector<llvm::Function*>& functions_;
};

}  // namespace gfc::codegen
