#include <gfc/detail/crowd_code.h>

namespace gfc::runtime::sbl {

const CrowdCode* crowd_code_of(const sbl_type& type) {
  constexpr std::uint32_t first_version_with_crowd_code = 7;
  if (type.version < first_version_with_crowd_code) return nullptr;
#ifdef __linux__
  // The library for hot reload exists only here.
  return static_cast<const CrowdCode*>(__atomic_load_n(&type.crowd_code, __ATOMIC_ACQUIRE));
#else
  return static_cast<const CrowdCode*>(type.crowd_code);
#endif
}

const CrowdCode::Vectors* vectors_of([[maybe_unused]] const CrowdCode& code) {
#if defined(__x86_64__) && defined(__GNUC__)
  if (code.with_avx512.tick != nullptr && __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq"))
    return &code.with_avx512;
  if (code.with_avx2.tick != nullptr && __builtin_cpu_supports("avx2")) return &code.with_avx2;
#endif
  return nullptr;
}

}  // namespace gfc::runtime::sbl
