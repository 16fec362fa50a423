#include "driver/heap.h"

#include <climits>
#include <cstdint>
#include <cstdlib>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/limits.h"

namespace gfc::driver {
namespace {

using limits::mebibyte;

/// Only addresses are reserved: memory is taken as it is touched.
constexpr int reserved_bytes = 512 * mebibyte;
constexpr int bytes_per_later_growth = mebibyte;
/// A long list leaves a hole each time that it grows, so it is mapped apart.
constexpr int largest_block_in_heap = 2 * mebibyte;
/// Clearing a huge page takes longer than the few small ones that a small file needs.
constexpr std::size_t bytes_in_small_pages = 4 * mebibyte;

bool is_limited(int resource) {
  rlimit limit{};
  return getrlimit(resource, &limit) != 0 || limit.rlim_cur != RLIM_INFINITY;
}

}  // namespace

void favour_speed_of_heap() {
  if (is_limited(RLIMIT_AS) || is_limited(RLIMIT_DATA)) return;
  mallopt(M_TRIM_THRESHOLD, INT_MAX);
  mallopt(M_MMAP_THRESHOLD, largest_block_in_heap);
  // Advice holds only for addresses that the heap already has, so one block is made to grow it by all of them.
  auto* const old_end = static_cast<char*>(sbrk(0));
  mallopt(M_TOP_PAD, reserved_bytes);
  void* volatile block = std::malloc(mebibyte);
  std::free(block);
  mallopt(M_TOP_PAD, bytes_per_later_growth);
  if (static_cast<char*>(sbrk(0)) - old_end < reserved_bytes) return;
  char* const first = old_end + bytes_in_small_pages - reinterpret_cast<std::uintptr_t>(old_end) % mebibyte;
  madvise(first, reserved_bytes - bytes_in_small_pages, MADV_HUGEPAGE);
}

}  // namespace gfc::driver
