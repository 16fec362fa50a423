#include "support/escaping.h"

#include <algorithm>
#include <map>

#include "support/text.h"

namespace gfc {

std::string xml_escaped(std::string_view text) {
  static const std::map<char32_t, std::string_view> escapes{{'&', "&amp;"},  {'<', "&lt;"},      {'>', "&gt;"},
                                                            {'"', "&quot;"}, {'\t', "&#9;"},     {'\n', "&#10;"},
                                                            {'\r', "&#13;"}, {0xFFFE, "\uFFFD"}, {0xFFFF, "\uFFFD"}};
  std::string escaped;
  while (!text.empty()) {
    const auto [value, size] = first_code_point(text);
    const std::string_view character = text.substr(0, std::max(size, 1U));
    escaped += escapes.contains(value) ? std::string(escapes.at(value)) : printable(character);
    text.remove_prefix(character.size());
  }
  return escaped;
}

std::string single_quoted(std::string_view text) {
  std::string quoted = "'";
  for (const char c : text) quoted += c == '\'' ? R"('\'')" : std::string(1, c);
  return quoted + '\'';
}

}  // namespace gfc
