#include "support/os/paths.h"

#include <algorithm>

#include "support/format.h"
#include "support/text.h"

namespace gfc {

Path absolute_path(const Path& path) {
  if (path.empty()) throw Failure("a file or a folder cannot have an empty name");
  const Path whole = std::filesystem::absolute(path);
  // `..` after a symbolic link does not undo it, so only the system can resolve one.
  const Path normal =
      std::ranges::count(whole, "..") != 0 ? std::filesystem::weakly_canonical(whole) : whole.lexically_normal();
  return normal.has_filename() ? normal : normal.parent_path();
}

std::string display_path(const Path& path) {
  static const Path working_folder = std::filesystem::current_path();
  // The usual case, without taking the paths apart.
  const std::string_view whole = path.native(), start = working_folder.native();
  if (whole.size() > start.size() + 1 && whole.starts_with(start) && whole[start.size()] == '/' &&
      whole.find("/.", start.size()) == std::string_view::npos && whole.find("//") == std::string_view::npos)
    return std::string(whole.substr(start.size() + 1));
  const Path relative = path.lexically_relative(working_folder);
  return (relative.empty() || *relative.begin() == ".." ? path : relative).string();
}

Failure file_failure(std::string_view verb, const Path& path, int error_number) {
  return Failure(formatted("cannot {} `{}`: {}", verb, display_path(path),
                           lower_case(std::generic_category().message(error_number))));
}

std::string uri_of(const Path& path) {
  std::string uri = path.is_absolute() ? "file://" : "";
  for (const char c : path.native()) {
    const auto byte = static_cast<unsigned char>(c);
    const bool is_plain = is_letter_or_digit(c) || std::string_view("/-._~").find(c) != std::string_view::npos;
    uri += is_plain ? std::string(1, c) : formatted("%{:02X}", byte);
  }
  return uri;
}

}  // namespace gfc
