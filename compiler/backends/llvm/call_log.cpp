#include "backends/llvm/call_log.h"

namespace gfc::codegen {

llvm::Value* CallLog::entity() {
  return out_.CreateLoad(out_.getInt32Ty(),
                         out_.CreateConstInBoundsGEP1_32(out_.getInt8Ty(), self_, offsetof(sbl_monster, entity)));
}

llvm::Value* CallLog::extern_variables() {
  return out_.CreateConstInBoundsGEP1_32(out_.getInt8Ty(), self_, bytes_.offset);
}

void CallLog::before_call() {
  if (!is_wanted_) return;
  entity_ = entity();
  if (bytes_.size == 0) return;
  if (copy_ == nullptr) {
    llvm::BasicBlock& entry = out_.GetInsertBlock()->getParent()->getEntryBlock();
    copy_ = llvm::IRBuilder<>(&entry, entry.begin())
                .CreateAlloca(llvm::ArrayType::get(out_.getInt32Ty(), bytes_.size / sizeof(std::uint32_t) + 1));
  }
  const llvm::Align alignment(alignof(sbl_monster));
  out_.CreateMemCpy(copy_, alignment, extern_variables(), alignment, bytes_.size);
}

llvm::Value* CallLog::has_changed() {
  llvm::Value* has_new_entity = out_.CreateICmpNE(entity(), entity_);
  if (bytes_.size == 0) return has_new_entity;
  llvm::Module& module = *out_.GetInsertBlock()->getModule();
  llvm::IntegerType* size = out_.getIntPtrTy(module.getDataLayout());
  const llvm::FunctionCallee compare =
      module.getOrInsertFunction("memcmp", out_.getInt32Ty(), out_.getPtrTy(), out_.getPtrTy(), size);
  return out_.CreateOr(has_new_entity,
                       out_.CreateIsNotNull(out_.CreateCall(
                           compare, {copy_, extern_variables(), llvm::ConstantInt::get(size, bytes_.size)})));
}

void CallLog::after_call(llvm::Value* call, ir::Type written, llvm::Value* place) {
  if (!is_wanted_) return;
  llvm::Function* function = out_.GetInsertBlock()->getParent();
  llvm::BasicBlock* logging = llvm::BasicBlock::Create(out_.getContext(), "", function);
  llvm::BasicBlock* rest = llvm::BasicBlock::Create(out_.getContext(), "", function);
  llvm::Value* log = out_.CreateLoad(out_.getPtrTy(), data_.log());
  out_.CreateCondBr(out_.CreateIsNotNull(log), logging, rest);

  out_.SetInsertPoint(logging);
  llvm::Value* const null = llvm::Constant::getNullValue(out_.getPtrTy());
  llvm::Type *word = out_.getInt32Ty(), *pointer = out_.getPtrTy();
  const bool is_written = written != ir::Type::none;
  llvm::CallInst* logged = out_.CreateCall(
      llvm::FunctionType::get(out_.getVoidTy(), {pointer, out_.getInt1Ty(), word, pointer, pointer}, false), log,
      {self_, has_changed(), call->getType()->isVoidTy() ? out_.getInt32(0) : out_.CreateZExtOrBitCast(call, word),
       is_written ? data_.descriptor_of(written) : null, is_written ? place : null});
  logged->addParamAttr(1, llvm::Attribute::ZExt);
  logged->setDoesNotThrow();
  out_.CreateBr(rest);
  out_.SetInsertPoint(rest);
}

}  // namespace gfc::codegen
