#include "backends/c/helpers.h"

#include <algorithm>
#include <ranges>
#include <vector>

#include "support/format.h"

namespace gfc::ir {
namespace {

struct Helper {
  std::string_view name;
  std::string_view definition;
};

/// Each is a paragraph of c_helpers.txt, and calls only those above it.
const std::vector<Helper>& helpers() {
  static const std::vector<Helper> table = [] {
    std::string_view text =
#include "c_helpers_txt.inc"
        ;
    std::vector<Helper> paragraphs;
    while (!text.empty()) {
      const std::string_view paragraph = text.substr(0, std::min(text.find("\n\n"), text.size() - 1));
      const std::string_view head = paragraph.substr(0, paragraph.find('(', paragraph.find("static inline")));
      paragraphs.push_back({head.substr(head.rfind(' ') + 1), paragraph});
      text.remove_prefix(std::min(paragraph.size() + 2, text.size()));
    }
    return paragraphs;
  }();
  return table;
}

}  // namespace

std::vector<std::string_view> CHelpers::names() {
  std::vector<std::string_view> all;
  std::ranges::transform(helpers(), std::back_inserter(all), &Helper::name);
  return all;
}

std::string CHelpers::call(std::string_view name, std::string_view arguments) {
  called_.emplace(name);
  return formatted("{}({})", names_in_file_.at(name), arguments);
}

std::string CHelpers::definitions() const {
  std::string text;
  for (const auto& [name, definition] : std::views::reverse(helpers())) {
    if (called_.contains(name) || text.find(formatted("{}(", name)) != std::string::npos)
      text = formatted("{}\n\n{}", definition, text);
  }
  for (const auto& [name, in_file] : names_in_file_) {
    const std::string call = formatted("{}(", name);
    for (std::size_t at = text.find(call); at != std::string::npos; at = text.find(call, at + in_file.size()))
      text.replace(at, name.size(), in_file);
  }
  return text;
}

}  // namespace gfc::ir
