#include "core/markdown.h"

#include <algorithm>

#include "support/format.h"
#include "support/text.h"

namespace gfc::markdown {
namespace {

constexpr std::string_view special = "\\`*_[]<>&#|~$";
constexpr std::uint32_t most_comment_lines = 40;

std::string fence_around(std::string_view written, std::size_t shortest) {
  std::size_t longest = 0, run = 0;
  for (const char c : written) longest = std::max(longest, run = c == '`' ? run + 1 : 0);
  std::string fence(std::max(shortest, longest + 1), '`');
  return fence;
}

/// How many bytes the span of code at the start of `rest` takes, or 0.
std::size_t code_size(std::string_view rest) {
  if (!rest.starts_with('`')) return 0;
  const std::size_t end = rest.find_first_of("`\n", 1);
  const bool is_closed = end != std::string_view::npos && end > 1 && rest[end] == '`';
  return is_closed && !rest.substr(end + 1).starts_with('`') ? end + 1 : 0;
}

}  // namespace

std::string text(std::string_view written) {
  std::string result;
  while (!written.empty()) {
    const std::size_t size = code_size(written);
    if (size == 0 && special.find(written.front()) != std::string_view::npos) result += '\\';
    result += written.substr(0, std::max<std::size_t>(size, 1));
    written.remove_prefix(std::max<std::size_t>(size, 1));
  }
  return result;
}

std::string code(std::string_view written) {
  const std::string shown = excerpt(written), fence = fence_around(shown, 1);
  return formatted("{0}{1}{2}{1}{0}", fence, fence.size() > 1 ? " " : "", shown);
}

std::string code_block(std::string_view written, std::string_view language) {
  return formatted("{0}{1}\n{2}\n{0}", fence_around(written, 3), language, written);
}

std::string plain(std::string_view markdown) {
  std::string result;
  while (!markdown.empty()) {
    if (markdown.starts_with('\\') && markdown.size() > 1) {
      result += markdown[1];
      markdown.remove_prefix(2);
      continue;
    }
    const std::size_t size = std::max<std::size_t>(code_size(markdown), 1);
    result += markdown.substr(0, size);
    markdown.remove_prefix(size);
  }
  return result;
}

std::string comment_above(Span place) {
  std::vector<std::string> lines;
  const std::uint32_t own = place.file->line_of(place.begin);
  for (std::uint32_t number = own - 1; number > 0 && own - number <= most_comment_lines; --number) {
    std::string_view line = trimmed(place.file->line(number).text());
    if (!line.starts_with("//") && !line.starts_with('#')) break;
    line = trimmed(line.substr(std::min(line.find_first_not_of("/#"), line.size())));
    if (!line.starts_with("gfc:")) lines.insert(lines.begin(), text(line));
  }
  return joined(lines, "\n");
}

}  // namespace gfc::markdown
