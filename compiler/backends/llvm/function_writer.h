#pragma once

#include <llvm/IR/IRBuilder.h>

namespace gfc::codegen {

/// Writes a function with structured control, in place of LLVM's blocks. Numbers are as wide as a pointer.
class FunctionWriter {
 public:
  explicit FunctionWriter(llvm::Function& function)
      : out(llvm::BasicBlock::Create(function.getContext(), "", &function)),
        size_type(out.getIntPtrTy(function.getDataLayout())),
        function_(function) {}

  llvm::Value* number(std::uint64_t value) const { return llvm::ConstantInt::get(size_type, value); }
  llvm::Value* lesser(llvm::Value* a, llvm::Value* b) { return out.CreateBinaryIntrinsic(llvm::Intrinsic::umin, a, b); }
  llvm::Value* is_below(llvm::Value* a, std::uint64_t b) { return out.CreateICmpULT(a, number(b)); }

  llvm::AllocaInst* allocate(llvm::Type* type) {
    llvm::BasicBlock& entry = function_.getEntryBlock();
    return llvm::IRBuilder<>(&entry, entry.begin()).CreateAlloca(type);
  }
  llvm::AllocaInst* variable(llvm::Value* first_value) {
    llvm::AllocaInst* slot = allocate(first_value->getType());
    set(slot, first_value);
    return slot;
  }
  llvm::Value* get(llvm::AllocaInst* variable) { return out.CreateLoad(variable->getAllocatedType(), variable); }
  void set(llvm::Value* variable, llvm::Value* value) { out.CreateStore(value, variable); }
  void add_to(llvm::AllocaInst* variable, llvm::Value* more) { set(variable, out.CreateAdd(get(variable), more)); }

  llvm::BasicBlock* block() { return llvm::BasicBlock::Create(out.getContext(), "", &function_); }

  void either(llvm::Value* condition, const auto& then, const auto& otherwise) {
    llvm::BasicBlock *first = block(), *second = block(), *after = block();
    out.CreateCondBr(condition, first, second);
    fill(first, then, after);
    fill(second, otherwise, after);
    out.SetInsertPoint(after);
  }

  void when(llvm::Value* condition, const auto& then) {
    either(condition, then, [] {});
  }

  /// LLVM will not unroll it.
  void repeat_while(const auto& condition, const auto& turn) {
    llvm::BasicBlock *head = block(), *body = block(), *after = block();
    out.CreateBr(head);
    out.SetInsertPoint(head);
    out.CreateCondBr(condition(), body, after);
    llvm::LLVMContext& context = out.getContext();
    llvm::MDNode* once = llvm::MDNode::get(context, llvm::MDString::get(context, "llvm.loop.unroll.disable"));
    llvm::MDNode* loop = llvm::MDNode::getDistinct(context, {nullptr, once});
    loop->replaceOperandWith(0, loop);
    fill(body, turn, head)->setMetadata(llvm::LLVMContext::MD_loop, loop);
    out.SetInsertPoint(after);
  }

  void for_each(llvm::Value* first, llvm::Value* end, const auto& turn) {
    llvm::AllocaInst* index = variable(first);
    const auto step = [&] {
      turn(get(index));
      add_to(index, number(1));
    };
    repeat_while([&] { return out.CreateICmpULT(get(index), end); }, step);
  }

  llvm::IRBuilder<> out;
  llvm::Type* size_type;

 private:
  llvm::Instruction* fill(llvm::BasicBlock* start, const auto& write, llvm::BasicBlock* next) {
    out.SetInsertPoint(start);
    write();
    return out.CreateBr(next);
  }

  llvm::Function& function_;
};

}  // namespace gfc::codegen
