#pragma once

#include <llvm/IR/Function.h>

#include "ir/module.h"

namespace gfc::codegen {

struct VectorUnit {
  const char* name;
  /// As LLVM names them. runtime/src/agenda/crowd_code.cpp asks the processor for the same.
  const char* features;
  unsigned lanes;
  bool has_mask_registers;
};

inline constexpr VectorUnit avx2{"avx2", "+avx2", 8, false};
inline constexpr VectorUnit avx512{"avx512", "+avx512f,+avx512vl,+avx512dq,+avx512bw", 16, true};

/// Writes the body of one of the vector kernels of gfc/detail/crowd_code.h, from an ir::CrowdPlan::step_in_lanes.
///
/// LLVM's optimiser would take long over it, and only make its masks worse. So it is written in its final form, and
/// is `optnone` until `release_vector_kernels`.
void define_vector_kernel(const ir::Module& flat, const ir::Monster& monster, const ir::Function& step,
                          const VectorUnit& unit, llvm::Function& kernel);
void release_vector_kernels(llvm::Module& module);

}  // namespace gfc::codegen
