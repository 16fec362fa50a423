#include "backends/llvm/vector_kernel.h"

#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/PassInstrumentation.h>
#include <llvm/Transforms/Scalar/DCE.h>
#include <llvm/Transforms/Scalar/EarlyCSE.h>
#include <llvm/Transforms/Scalar/InstSimplifyPass.h>
#include <llvm/Transforms/Utils/Mem2Reg.h>

#include <gfc/detail/crowd_code.h>

#include "backends/llvm/lanes.h"

namespace gfc::codegen {
namespace {

using runtime::sbl::monsters_in_a_bundle;

constexpr const char* features_attribute = "target-features";

class VectorKernelWriter : FunctionWriter {
 public:
  VectorKernelWriter(llvm::Function& kernel, const VectorUnit& unit)
      : FunctionWriter(kernel),
        kernel_(kernel),
        width_(unit.lanes),
        lanes_(*this, unit.lanes, unit.has_mask_registers) {}

  void write(const ir::Module& flat, const ir::Monster& monster, const ir::Function& tick) {
    llvm::AllocaInst *first = variable(out.getInt32(0)), *all_left = variable(out.getInt32(0));
    const auto tick_a_part = [&] {
      llvm::Value* lane = get(first);
      llvm::Value* part = out.CreateInBoundsGEP(out.getInt32Ty(), kernel_.getArg(0), lane);
      llvm::Value* due = out.CreateTrunc(out.CreateLShr(kernel_.getArg(1), lane), out.getIntNTy(width_));
      llvm::Value* left = run_on(part, lanes_.to_mask(out.CreateBitCast(due, lanes_.words->getWithNewBitWidth(1))),
                                 flat, monster, tick);
      llvm::Value* bits = out.CreateZExt(out.CreateBitCast(lanes_.to_bits(left), due->getType()), out.getInt32Ty());
      set(all_left, out.CreateOr(get(all_left), out.CreateShl(bits, lane)));
      add_to(first, out.getInt32(width_));
    };
    if (width_ == monsters_in_a_bundle) {
      tick_a_part();
    } else {
      repeat_while([&] { return out.CreateICmpULT(get(first), out.getInt32(monsters_in_a_bundle)); }, tick_a_part);
    }
    out.CreateRet(get(all_left));
  }

 private:
  /// Gives the mask of the lanes that it has left.
  llvm::Value* run_on(llvm::Value* part, llvm::Value* due, const ir::Module& flat, const ir::Monster& monster,
                      const ir::Function& tick) {
    constexpr llvm::Align alignment = llvm::Align::Constant<alignof(sbl_monster)>();
    const auto column_at = [&](std::uint32_t word) {
      return out.CreateConstInBoundsGEP1_32(out.getInt32Ty(), part, word * monsters_in_a_bundle);
    };
    llvm::BasicBlock* body = block();
    llvm::Instruction* into_body = out.CreateBr(body);
    out.SetInsertPoint(body);
    llvm::Value* left = run_in_lanes(lanes_, due, flat, monster, tick);
    when(lanes_.any(left), [&] {
      for (const auto& [word, column] : lanes_.columns) {
        if (!column.is_written) continue;
        llvm::Value* original = out.CreateAlignedLoad(lanes_.words, column_at(word), alignment, /*isVolatile=*/true);
        set(column.variable, lanes_.select(left, original, get(column.variable)));
      }
    });
    for (const auto& [word, column] : lanes_.columns) {
      if (column.is_written) out.CreateAlignedStore(get(column.variable), column_at(word), alignment);
    }
    // Only now is it known which words the tick uses.
    const llvm::IRBuilderBase::InsertPointGuard guard(out);
    out.SetInsertPoint(into_body);
    for (const auto& [word, column] : lanes_.columns)
      set(column.variable, out.CreateAlignedLoad(lanes_.words, column_at(word), alignment));
    return left;
  }

  llvm::Function& kernel_;
  unsigned width_;
  Lanes lanes_;
};

void tidy_up(llvm::Function& kernel) {
  llvm::FunctionAnalysisManager analyses;
  analyses.registerPass([] { return llvm::PassInstrumentationAnalysis(); });
  analyses.registerPass([] { return llvm::DominatorTreeAnalysis(); });
  analyses.registerPass([] { return llvm::AssumptionAnalysis(); });
  analyses.registerPass([] { return llvm::TargetIRAnalysis(); });
  analyses.registerPass([] { return llvm::TargetLibraryAnalysis(); });
  llvm::FunctionPassManager passes;
  passes.addPass(llvm::PromotePass());
  passes.addPass(llvm::InstSimplifyPass());
  passes.addPass(llvm::EarlyCSEPass());
  passes.addPass(llvm::DCEPass());
  passes.run(kernel, analyses);
}

}  // namespace

void define_vector_kernel(const ir::Module& flat, const ir::Monster& monster, const ir::Function& tick,
                          const VectorUnit& unit, llvm::Function& kernel) {
  VectorKernelWriter(kernel, unit).write(flat, monster, tick);
  tidy_up(kernel);
  // The JIT's processor would bring further features, with which LLVM makes worse code for the masks.
  kernel.addFnAttr("target-cpu", "x86-64");
  kernel.addFnAttr(features_attribute, unit.features);
  kernel.addFnAttr(llvm::Attribute::NoInline);
  kernel.addFnAttr(llvm::Attribute::OptimizeNone);
}

void release_vector_kernels(llvm::Module& module) {
  for (llvm::Function& function : module) {
    if (function.hasFnAttribute(features_attribute)) function.removeFnAttr(llvm::Attribute::OptimizeNone);
  }
}

}  // namespace gfc::codegen
