#pragma once

#include <string>
#include <string_view>

namespace gfc {

void append_base64(std::string& text, std::string_view bytes);

inline std::string base64(std::string_view bytes) {
  std::string text;
  append_base64(text, bytes);
  return text;
}

}  // namespace gfc
