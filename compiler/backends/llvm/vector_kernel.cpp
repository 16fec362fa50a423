// The monsters stay in their structs. For each set of them, the kernel reads the words that the step uses, four at a
// time, and transposes those into a vector for each word. It runs the step, and transposes back what that has written.

#include "backends/llvm/vector_kernel.h"

#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/PassInstrumentation.h>
#include <llvm/Transforms/Scalar/DCE.h>
#include <llvm/Transforms/Scalar/EarlyCSE.h>
#include <llvm/Transforms/Scalar/InstSimplifyPass.h>
#include <llvm/Transforms/Utils/Mem2Reg.h>

#include "backends/llvm/lanes.h"

namespace gfc::codegen {
namespace {

constexpr const char* features_attribute = "target-features";

class VectorKernelWriter : FunctionWriter {
 public:
  VectorKernelWriter(llvm::Function& kernel, const ir::Monster& monster, const VectorUnit& unit)
      : FunctionWriter(kernel),
        kernel_(kernel),
        monster_(monster),
        width_(unit.lanes),
        lanes_(*this, unit.lanes, unit.has_mask_registers) {}

  void write(const ir::Module& flat, const ir::Function& step) {
    llvm::AllocaInst *done = variable(number(0)), *has_left_any = variable(out.getFalse());
    const auto step_a_set = [&] {
      list_ = out.CreateInBoundsGEP(out.getInt16Ty(), kernel_.getArg(2), get(done));
      llvm::BasicBlock* body = block();
      llvm::Instruction* into_body = out.CreateBr(body);
      out.SetInsertPoint(body);
      llvm::Value* naps = run_in_lanes(lanes_, flat, monster_, step);
      // Only now is it known which words the step uses.
      const std::vector<std::uint32_t> quads = quads_for_columns();
      {
        const llvm::IRBuilderBase::InsertPointGuard guard(out);
        out.SetInsertPoint(into_body);
        load_columns(quads);
      }
      llvm::Value* is_left = out.CreateIsNeg(naps);
      store_columns(quads, is_left);
      set_alarms(naps);
      set(has_left_any, out.CreateOr(get(has_left_any), lanes_.any(lanes_.to_mask(is_left))));
      add_to(done, number(width_));
    };
    repeat_while([&] { return out.CreateICmpULT(get(done), kernel_.getArg(3)); }, step_a_set);
    out.CreateRet(get(has_left_any));
  }

 private:
  using Quad = std::array<llvm::Value*, 4>;
  static constexpr llvm::Align word_alignment = llvm::Align::Constant<4>();

  /// The first word of each run of four that is read. They cover the columns, and stay within the monster.
  std::vector<std::uint32_t> quads_for_columns() const {
    std::vector<std::uint32_t> quads;
    for (const auto& [word, column] : lanes_.columns) {
      if (quads.empty() || word >= quads.back() + 4) quads.push_back(std::min(word, monster_.size / 4 - 4));
    }
    return quads;
  }

  /// Transposes each square of four words by four.
  Quad transposed(const Quad& rows) {
    const auto mix = [&](llvm::Value* a, llvm::Value* b, std::array<int, 4> pattern) {
      std::vector<int> picks;
      for (int lane = 0; std::cmp_less(lane, width_); ++lane) {
        const int pick = pattern[lane % 4];
        picks.push_back(lane / 4 * 4 + pick % 4 + pick / 4 * static_cast<int>(width_));
      }
      return out.CreateShuffleVector(a, b, picks);
    };
    const Quad pairs{mix(rows[0], rows[1], {0, 4, 1, 5}), mix(rows[2], rows[3], {0, 4, 1, 5}),
                     mix(rows[0], rows[1], {2, 6, 3, 7}), mix(rows[2], rows[3], {2, 6, 3, 7})};
    return {mix(pairs[0], pairs[1], {0, 1, 4, 5}), mix(pairs[0], pairs[1], {2, 3, 6, 7}),
            mix(pairs[2], pairs[3], {0, 1, 4, 5}), mix(pairs[2], pairs[3], {2, 3, 6, 7})};
  }

  /// It is volatile, so that LLVM reads it again, and neither keeps it in a register nor takes it out of a vector.
  llvm::Value* element(llvm::Type* type, llvm::Value* array, unsigned index) {
    return out.CreateLoad(type, out.CreateConstInBoundsGEP1_32(type, array, index), /*isVolatile=*/true);
  }
  llvm::Value* index_in_lane(unsigned lane) {
    return out.CreateZExt(element(out.getInt16Ty(), list_, lane), size_type);
  }
  llvm::Value* monsters_at(llvm::Value* indices) {
    return out.CreateInBoundsGEP(llvm::ArrayType::get(out.getInt8Ty(), monster_.size), kernel_.getArg(0), indices);
  }
  llvm::Value* word_in(llvm::Value* monster, std::uint32_t word) {
    return out.CreateConstInBoundsGEP1_32(out.getInt32Ty(), monster, word);
  }

  void load_columns(const std::vector<std::uint32_t>& quads) {
    std::vector<Quad> rows(quads.size());
    for (unsigned row = 0; row < 4; ++row) {
      std::vector<llvm::Value*> monsters;
      for (unsigned lane = row; lane < width_; lane += 4) monsters.push_back(monsters_at(index_in_lane(lane)));
      for (std::size_t i = 0; i < quads.size(); ++i) {
        std::vector<llvm::Value*> pieces;
        pieces.reserve(monsters.size());
        for (llvm::Value* monster : monsters)
          pieces.push_back(out.CreateAlignedLoad(llvm::FixedVectorType::get(out.getInt32Ty(), 4),
                                                 word_in(monster, quads[i]), word_alignment));
        rows[i][row] = llvm::concatenateVectors(out, pieces);
      }
    }
    for (std::size_t i = 0; i < quads.size(); ++i) {
      for (std::uint32_t word = quads[i]; llvm::Value* values : transposed(rows[i])) set(variable_of(word++), values);
    }
  }

  llvm::AllocaInst* variable_of(std::uint32_t word) {
    Lanes::Column& column = lanes_.columns[word];
    if (column.variable == nullptr) column.variable = allocate(lanes_.words);
    return column.variable;
  }

  /// Puts a vector on the stack, from where its lanes are cheaper to get.
  llvm::Value* spilled(llvm::Value* vector) {
    llvm::AllocaInst* array = allocate(vector->getType());
    array->setAlignment(llvm::Align(std::uint64_t{4} * width_));
    out.CreateAlignedStore(vector, array, array->getAlign(), /*isVolatile=*/true);
    return array;
  }

  /// What the lanes that are left would store goes to a spare monster on the stack.
  void store_columns(const std::vector<std::uint32_t>& quads, llvm::Value* is_left) {
    std::map<std::uint32_t, Quad> rows;
    for (const std::uint32_t first : quads) {
      Quad columns{};
      bool is_written = false;
      for (std::uint32_t i = 0; i < 4; ++i) {
        columns[i] = get(variable_of(first + i));
        is_written |= lanes_.columns[first + i].is_written;
      }
      if (is_written) rows[first] = transposed(columns);
    }
    llvm::Value* indices = out.CreateAlignedLoad(lanes_.words->getWithNewBitWidth(16), list_, llvm::Align(2));
    llvm::Value* offsets =
        out.CreateZExt(out.CreateMul(out.CreateZExt(indices, lanes_.words), lanes_.each(monster_.size)),
                       lanes_.words->getWithNewType(size_type));
    llvm::Value* spare =
        out.CreateVectorSplat(width_, allocate(llvm::ArrayType::get(out.getInt32Ty(), monster_.size / 4)));
    llvm::Value* targets =
        spilled(out.CreateSelect(is_left, spare, out.CreateInBoundsPtrAdd(kernel_.getArg(0), offsets)));
    for (unsigned lane = 0; lane < width_; ++lane) {
      llvm::Value* monster = element(out.getPtrTy(), targets, lane);
      for (const auto& [first, quad] : rows) {
        llvm::Value* piece = out.CreateShuffleVector(quad[lane % 4], llvm::createSequentialMask(lane / 4 * 4, 4, 0));
        out.CreateAlignedStore(piece, word_in(monster, first), word_alignment);
      }
    }
  }

  /// The nap of a lane that is left is -1, which gives its alarm the value that it has.
  void set_alarms(llvm::Value* naps) {
    llvm::Value* next = out.CreateVectorSplat(width_, out.CreateAdd(kernel_.getArg(4), out.getInt32(1)));
    llvm::Value* alarms = spilled(out.CreateAdd(next, naps));
    for (unsigned lane = 0; lane < width_; ++lane)
      set(out.CreateInBoundsPtrAdd(kernel_.getArg(1), index_in_lane(lane)), element(out.getInt8Ty(), alarms, 4 * lane));
  }

  llvm::Function& kernel_;
  const ir::Monster& monster_;
  unsigned width_;
  Lanes lanes_;
  /// The entries for the set in hand.
  llvm::Value* list_ = nullptr;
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

void define_vector_kernel(const ir::Module& flat, const ir::Monster& monster, const ir::Function& step,
                          const VectorUnit& unit, llvm::Function& kernel) {
  VectorKernelWriter(kernel, monster, unit).write(flat, step);
  tidy_up(kernel);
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
