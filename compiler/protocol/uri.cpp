#include "protocol/uri.h"

#include <charconv>

#include "support/text.h"

namespace gfc {
namespace {

/// A `%` without two hexadecimal digits stands for itself.
std::string decoded(std::string_view text) {
  std::string bytes;
  for (; !text.empty(); text.remove_prefix(1)) {
    unsigned char byte = text.front();
    const char* const start = std::to_address(text.begin());
    if (unsigned char escaped = 0;
        byte == '%' && text.size() > 2 && std::from_chars(start + 1, start + 3, escaped, 16).ptr == start + 3) {
      byte = escaped;
      text.remove_prefix(2);
    }
    bytes += static_cast<char>(byte);
  }
  return bytes;
}

}  // namespace

std::optional<Path> path_in(std::string_view uri) {
  constexpr std::string_view scheme = "file:";
  if (!same_ignoring_case(uri.substr(0, scheme.size()), scheme)) return std::nullopt;
  uri.remove_prefix(scheme.size());
  if (uri.starts_with("//")) {
    const std::string_view host = uri.substr(2, uri.find('/', 2) - 2);
    if (!host.empty() && !same_ignoring_case(host, "localhost")) return std::nullopt;
    uri.remove_prefix(2 + host.size());
  }
  const std::string name = decoded(uri);
  if (!name.starts_with('/') || name.find('\0') != std::string::npos) return std::nullopt;
  const Path path = Path(name).lexically_normal();
  return path.has_filename() ? path : path.parent_path();
}

}  // namespace gfc
