#include <gfc/detail/crowd_code.h>

namespace gfc::runtime::sbl {

CrowdCode::Kernel vector_kernel_of([[maybe_unused]] const CrowdCode& code) {
#if defined(__x86_64__) && defined(__GNUC__)
  const bool has_avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
                          __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
  if (has_avx512 && code.with_avx512 != nullptr) return code.with_avx512;
  if (__builtin_cpu_supports("avx2")) return code.with_avx2;
#endif
  return nullptr;
}

}  // namespace gfc::runtime::sbl
