#include "base/width.h"

#include "base/text.h"

namespace gfc {

std::size_t width_of(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) {
    const auto [c, size] = first_code_point(text);
    const bool is_wide = (c >= 0x2E80 && c < 0xD7A4) || (c >= 0xFF01 && c < 0xFF61) || (c >= 0x1F300 && c < 0x3FFFE);
    width += c >= 0x300 && c < 0x370 ? 0 : is_wide ? 2 : 1;
    text.remove_prefix(size);
  }
  return width;
}

}  // namespace gfc
