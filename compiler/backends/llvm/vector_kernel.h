#pragma once

#include <llvm/IR/Function.h>

#include "ir/module.h"

namespace gfc::codegen {

struct VectorUnit {
  const char* name;
  /// As LLVM names them. runtime/src/agenda/crowd_code.cpp asks the processor for the same.
  const char* features;
  /// Two registers' worth, since the instructions for one would mostly wait for each other.
  unsigned lanes;
  bool has_mask_registers;
  /// The CrowdCode::Vectors::cost of a hundred flat instructions, as the benchmark's monsters show it.
  std::uint32_t cost;
};

inline constexpr VectorUnit avx2{"avx2", "+avx2", 16, false, 40};
inline constexpr VectorUnit avx512{"avx512", "+avx512f,+avx512vl,+avx512dq", 32, true, 20};

/// Writes the body of a CrowdCode::Vectors::tick (gfc/detail/crowd_code.h), from an ir::CrowdPlan::tick_in_lanes.
///
/// LLVM's optimiser would take long over it, and only make its masks worse. So it is written in its final form, and
/// is `optnone` until `release_vector_kernels`.
void define_vector_kernel(const ir::Module& flat, const ir::Monster& monster, const ir::Function& tick,
                          const VectorUnit& unit, llvm::Function& kernel);
void release_vector_kernels(llvm::Module& module);

}  // namespace gfc::codegen
