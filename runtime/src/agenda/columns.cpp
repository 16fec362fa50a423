#include "columns.h"

#include <algorithm>
#include <array>
#include <cstring>

#include <gfc/detail/crowd_code.h>

#include "sse2.h"

namespace gfc::runtime::sbl {
namespace {

constexpr std::size_t word = sizeof(std::uint32_t), side = 4;

/// Transposes four rows of four words. The strides are in bytes.
void transpose_square(const std::byte* from, std::size_t from_stride, std::byte* to, std::size_t to_stride) {
#ifdef GFC_HAS_SSE2
  const auto row = [&](std::size_t i) { return _mm_loadu_ps(reinterpret_cast<const float*>(from + i * from_stride)); };
  __m128 a = row(0), b = row(1), c = row(2), d = row(3);
  _MM_TRANSPOSE4_PS(a, b, c, d);
  const auto put = [&](std::size_t i, __m128 column) {
    _mm_storeu_ps(reinterpret_cast<float*>(to + i * to_stride), column);
  };
  put(0, a);
  put(1, b);
  put(2, c);
  put(3, d);
#else
  for (std::size_t i = 0; i < side * side; ++i)
    std::memcpy(to + i % side * to_stride + i / side * word, from + i / side * from_stride + i % side * word, word);
#endif
}

/// Each side has at least four words. The last squares may overlap those before them.
void transpose(std::byte* bundle, std::size_t rows, std::size_t columns) {
  std::array<std::byte, monsters_in_a_bundle * largest_in_columns> copy;
  std::memcpy(copy.data(), bundle, rows * columns * word);
  for (std::size_t next_row = 0; next_row < rows; next_row += side) {
    for (std::size_t next_column = 0; next_column < columns; next_column += side) {
      const std::size_t row = std::min(next_row, rows - side), column = std::min(next_column, columns - side);
      transpose_square(&copy[(row * columns + column) * word], columns * word, bundle + (column * rows + row) * word,
                       rows * word);
    }
  }
}

}  // namespace

void turn_to_columns(std::byte* bundle, std::size_t monster_size) {
  transpose(bundle, monsters_in_a_bundle, monster_size / word);
}

void turn_to_structs(std::byte* bundle, std::size_t monster_size) {
  transpose(bundle, monster_size / word, monsters_in_a_bundle);
}

}  // namespace gfc::runtime::sbl
