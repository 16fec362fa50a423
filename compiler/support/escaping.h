#pragma once

#include <string>
#include <string_view>

namespace gfc {

/// Makes text and bytes safe to embed in the documents that gfc writes.

/// For an element's text or an attribute. What XML 1.0 cannot hold in any form, such as most control characters, is
/// replaced.
std::string xml_escaped(std::string_view text);

/// As one word for a shell. fish reads it as the others do only where the text has no backslash.
std::string single_quoted(std::string_view text);

void append_base64(std::string& text, std::string_view bytes);

inline std::string base64(std::string_view bytes) {
  std::string text;
  append_base64(text, bytes);
  return text;
}

}  // namespace gfc
