#pragma once

#include <map>

#include "backends/llvm/function_writer.h"
#include "ir/module.h"

namespace gfc::codegen {

/// Writes vector code in which each lane runs a flat function for a monster of its own. A *mask* is a bool for each
/// lane.
class Lanes {
 public:
  /// One word of the monster, for all the lanes.
  struct Column {
    llvm::AllocaInst* variable;
    bool is_written = false;
  };

  /// Without registers for masks, a lane of one is a word of all ones or all zeros.
  Lanes(FunctionWriter& function, unsigned count, bool has_mask_registers)
      : writer(function),
        out(function.out),
        words(llvm::FixedVectorType::get(out.getInt32Ty(), count)),
        masks(has_mask_registers ? words->getWithNewBitWidth(1) : words) {}

  llvm::Value* each(std::uint32_t word) const { return llvm::ConstantInt::get(words, word); }
  /// From a vector of i1, and back.
  llvm::Value* to_mask(llvm::Value* bits) { return out.CreateSExtOrBitCast(bits, masks); }
  llvm::Value* to_bits(llvm::Value* mask) { return masks == words ? out.CreateIsNeg(mask) : mask; }
  llvm::Value* select(llvm::Value* mask, llvm::Value* a, llvm::Value* b) {
    return out.CreateSelect(to_bits(mask), a, b);
  }
  llvm::Value* any(llvm::Value* mask) {
    return out.CreateIsNotNull(out.CreateBitCast(to_bits(mask), out.getIntNTy(words->getNumElements())));
  }

  FunctionWriter& writer;
  llvm::IRBuilder<>& out;
  llvm::FixedVectorType* words;
  llvm::Type* masks;
  /// By the word's index, those that the code uses. Whoever runs it fills them first, and stores them afterwards.
  std::map<std::uint32_t, Column> columns;
};

/// Writes a function such as ir::CrowdPlan::tick_in_lanes where `lanes.out` stands, to run for the lanes in `mask`.
/// Gives the mask of those for which it does not give 0.
llvm::Value* run_in_lanes(Lanes& lanes, llvm::Value* mask, const ir::Module& flat, const ir::Monster& monster,
                          const ir::Function& function);

}  // namespace gfc::codegen
