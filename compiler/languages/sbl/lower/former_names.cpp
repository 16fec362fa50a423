#include "languages/sbl/lower/former_names.h"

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

}  // namespace

std::vector<std::string> former_names(Span name) {
  if (name.file == nullptr) return {};
  const SourceFile& file = *name.file;
  const std::uint32_t line = file.line_of(name.begin);
  // The comment belongs to the first declaration of the line.
  const std::uint32_t start = file.line(line).begin;
  if (file.text().substr(start, name.begin - start).find_first_of("{};") != std::string_view::npos) return {};

  constexpr std::string_view comment = "//", documentation = "///", mark = "was:";
  std::vector<std::string> names;
  for (std::uint32_t above = line - 1; above > 0; --above) {
    const std::string_view text = trimmed(file.line(above).text());
    if (!text.starts_with(comment)) break;
    const std::string_view words = text.starts_with(documentation) ? trimmed(text.substr(documentation.size())) : "";
    if (!words.starts_with(mark)) continue;
    const std::vector<std::string> listed = listed_names(words.substr(mark.size()));
    names.insert(names.begin(), listed.begin(), listed.end());
  }
  return names;
}

}  // namespace gfc::sbl
