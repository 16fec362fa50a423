#include <gfc/detail/crowd_code.h>

#if defined(__x86_64__) && defined(__GNUC__)
#include <cpuid.h>
#define GFC_HAS_CPUID
#endif

namespace gfc::runtime::sbl {
namespace {

enum class Extension { none, avx2, avx512 };

/// `__builtin_cpu_supports` would add 6 kB to a game.
Extension widest_extension() {
#ifdef GFC_HAS_CPUID
  unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
  const auto has_all = [](unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; };
  if (__get_cpuid(1, &eax, &ebx, &ecx, &edx) == 0 || !has_all(ecx, bit_OSXSAVE | bit_AVX) ||
      __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) == 0)
    return Extension::none;
  // The operating system must save the registers too.
  constexpr unsigned avx_registers = 0x06, avx512_registers = 0xE6;
  unsigned saved = 0;
  __asm__ volatile("xgetbv" : "=a"(saved), "=d"(edx) : "c"(0));
  if (has_all(saved, avx512_registers) && has_all(ebx, bit_AVX2 | bit_AVX512F | bit_AVX512DQ | bit_AVX512VL))
    return Extension::avx512;
  if (has_all(saved, avx_registers) && has_all(ebx, bit_AVX2)) return Extension::avx2;
#endif
  return Extension::none;
}

}  // namespace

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

const CrowdCode::Vectors* vectors_of(const CrowdCode& code) {
  static const Extension widest = widest_extension();
  if (code.with_avx512.tick != nullptr && widest >= Extension::avx512) return &code.with_avx512;
  if (code.with_avx2.tick != nullptr && widest >= Extension::avx2) return &code.with_avx2;
  return nullptr;
}

}  // namespace gfc::runtime::sbl
