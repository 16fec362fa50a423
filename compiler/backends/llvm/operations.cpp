#include "backends/llvm/operations.h"

#include <gfc/detail/arithmetic.h>

namespace gfc::codegen {
namespace {

using ir::Op;
using llvm::Value;

/// LLVM would do a vector's saturating conversion one lane at a time.
Value* to_integer(llvm::IRBuilder<>& out, Value* real) {
  llvm::Type* words = real->getType()->getWithNewType(out.getInt32Ty());
  if (!words->isVectorTy()) return out.CreateIntrinsic(words, llvm::Intrinsic::fptosi_sat, {real});
  Value* limit = llvm::ConstantFP::get(real->getType(), 0x1p31);
  Value* below = out.CreateSelect(out.CreateFCmpOGT(real, out.CreateFNeg(limit)), out.CreateFPToSI(real, words),
                                  llvm::ConstantInt::getSigned(words, INT32_MIN));
  Value* clamped = out.CreateSelect(out.CreateFCmpOLT(real, limit), below, llvm::ConstantInt::get(words, INT32_MAX));
  return out.CreateSelect(out.CreateFCmpORD(real, real), clamped, llvm::Constant::getNullValue(words));
}

Value* operate_on_reals(llvm::IRBuilder<>& out, Op op, Value* a, Value* b) {
  switch (op) {
    case Op::add: return out.CreateFAdd(a, b);
    case Op::subtract: return out.CreateFSub(a, b);
    case Op::multiply: return out.CreateFMul(a, b);
    case Op::divide: return out.CreateFDiv(a, b);
    case Op::negate: return out.CreateFNeg(a);
    case Op::square_root: return out.CreateUnaryIntrinsic(llvm::Intrinsic::sqrt, a);
    case Op::equal: return out.CreateFCmpOEQ(a, b);
    case Op::not_equal: return out.CreateFCmpUNE(a, b);
    case Op::less: return out.CreateFCmpOLT(a, b);
    case Op::less_or_equal: return out.CreateFCmpOLE(a, b);
    case Op::canonical: {
      const llvm::APFloat nan(std::bit_cast<float>(runtime::bytecode::canonical_nan));
      return out.CreateSelect(out.CreateFCmpORD(a, a), a, llvm::ConstantFP::get(a->getType(), nan));
    }
    case Op::to_integer: return to_integer(out, a);
    default: llvm_unreachable("the verifier allows no other operation on floats");
  }
}

/// The least int divided by -1 is undefined in LLVM, and faults on x86, so -1 is never the divisor.
Value* divide(llvm::IRBuilder<>& out, Op op, Value* dividend, Value* divisor) {
  llvm::Type* type = divisor->getType();
  Value* one = llvm::ConstantInt::get(type, 1);
  Value* is_minus_one = out.CreateICmpEQ(divisor, llvm::Constant::getAllOnesValue(type));
  Value* safe = out.CreateSelect(is_minus_one, one, divisor);
  if (op == Op::divide) dividend = out.CreateSelect(is_minus_one, out.CreateNeg(dividend), dividend);
  if (type->isVectorTy()) safe = out.CreateSelect(out.CreateIsNull(safe), one, safe);
  if (!type->isVectorTy() || llvm::isa<llvm::Constant>(safe))
    return op == Op::divide ? out.CreateSDiv(dividend, safe) : out.CreateSRem(dividend, safe);
  // Processors divide no vectors of ints. A quotient of doubles is near enough never to be truncated wrongly.
  llvm::Type* doubles = type->getWithNewType(out.getDoubleTy());
  Value* quotient =
      out.CreateFPToSI(out.CreateFDiv(out.CreateSIToFP(dividend, doubles), out.CreateSIToFP(safe, doubles)), type);
  return op == Op::divide ? quotient : out.CreateSub(dividend, out.CreateMul(quotient, safe));
}

Value* operate_on_words(llvm::IRBuilder<>& out, Op op, Value* a, Value* b) {
  switch (op) {
    case Op::add: return out.CreateAdd(a, b);
    case Op::subtract: return out.CreateSub(a, b);
    case Op::multiply: return out.CreateMul(a, b);
    case Op::divide:
    case Op::remainder: return divide(out, op, a, b);
    case Op::negate: return out.CreateNeg(a);
    case Op::bit_and: return out.CreateAnd(a, b);
    case Op::bit_or: return out.CreateOr(a, b);
    case Op::bit_xor: return out.CreateXor(a, b);
    case Op::shift_left: return out.CreateShl(a, out.CreateAnd(b, 31));
    case Op::shift_right: return out.CreateAShr(a, out.CreateAnd(b, 31));
    case Op::shift_right_unsigned: return out.CreateLShr(a, out.CreateAnd(b, 31));
    case Op::multiply_high_unsigned: {
      Value* wide = out.CreateZExt(a, a->getType()->getWithNewBitWidth(64));
      return out.CreateTrunc(out.CreateLShr(out.CreateMul(wide, out.CreateZExt(b, wide->getType())), 32), a->getType());
    }
    case Op::equal: return out.CreateICmpEQ(a, b);
    case Op::not_equal: return out.CreateICmpNE(a, b);
    case Op::less: return out.CreateICmpSLT(a, b);
    case Op::less_or_equal: return out.CreateICmpSLE(a, b);
    case Op::less_unsigned: return out.CreateICmpULT(a, b);
    case Op::to_real: return out.CreateSIToFP(a, a->getType()->getWithNewType(out.getFloatTy()));
    default: llvm_unreachable("the verifier allows no other operation on words");
  }
}

}  // namespace

Value* lower_operation(llvm::IRBuilder<>& out, Op op, Value* a, Value* b) {
  return a->getType()->isFPOrFPVectorTy() ? operate_on_reals(out, op, a, b) : operate_on_words(out, op, a, b);
}

}  // namespace gfc::codegen
