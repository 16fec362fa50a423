#include "languages/sbl/syntax/comments.h"

#include <algorithm>
#include <ranges>

#include "support/text.h"

namespace gfc::sbl {
namespace {

/// Empty unless the text is only names, with commas between them.
std::vector<std::string> listed_names(std::string_view text) {
  std::vector<std::string> names;
  for (const auto part : std::views::split(text, ',')) {
    const std::string_view name = trimmed({part.begin(), part.end()});
    if (name.empty() || is_digit(name.front()) || !std::ranges::all_of(name, is_in_name)) return {};
    names.emplace_back(name);
  }
  return names;
}

constexpr std::string_view former_mark = "was:";

/// From the top down.
std::vector<std::string_view> lines_above(Span name) {
  if (name.file == nullptr) return {};
  const SourceFile& file = *name.file;
  const std::uint32_t line = file.line_of(name.begin);
  // The comment belongs to the first declaration of the line.
  const std::uint32_t start = file.line(line).begin;
  if (file.text().substr(start, name.begin - start).find_first_of("{};(,") != std::string_view::npos) return {};

  constexpr std::string_view comment = "//", documentation = "///";
  std::vector<std::string_view> lines;
  for (std::uint32_t above = line - 1; above > 0; --above) {
    const std::string_view text = trimmed(file.line(above).text());
    if (!text.starts_with(comment)) break;
    if (text.starts_with(documentation)) lines.push_back(trimmed(text.substr(documentation.size())));
  }
  std::ranges::reverse(lines);
  return lines;
}

}  // namespace

std::string documentation_of(Span name) {
  std::vector<std::string> lines;
  for (const std::string_view line : lines_above(name)) {
    if (!line.starts_with(former_mark)) lines.emplace_back(line);
  }
  return joined(lines, "\n");
}

std::vector<std::string> former_names(Span name) {
  std::vector<std::string> names;
  for (const std::string_view line : lines_above(name)) {
    if (line.starts_with(former_mark))
      std::ranges::move(listed_names(line.substr(former_mark.size())), std::back_inserter(names));
  }
  return names;
}

}  // namespace gfc::sbl
