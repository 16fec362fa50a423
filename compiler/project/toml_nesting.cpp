#include "project/toml_nesting.h"

#include <algorithm>
#include <string>
#include <vector>

#include "support/limits.h"

namespace gfc {
namespace {

/// Of the string at the start of `text`. One that is not closed ends the parse too, so it takes the rest.
std::size_t string_size(std::string_view text) {
  const char quote = text.front();
  const std::string triple(3, quote);
  const std::string_view mark = text.substr(0, text.starts_with(triple) ? 3 : 1);
  std::size_t at = mark.size();
  while (at < text.size() && !text.substr(at).starts_with(mark)) at += quote == '"' && text[at] == '\\' ? 2 : 1;
  // A string of several lines may end in quotes of its own.
  return std::min(mark == triple ? text.find_first_not_of(quote, at) : at + 1, text.size());
}

}  // namespace

std::optional<std::size_t> where_toml_is_too_deep(std::string_view text) {
  // The depth just inside each open bracket.
  std::vector<std::size_t> open{0};
  std::size_t depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"' || c == '\'') at += string_size(text.substr(at)) - 1;
    if (c == '#') at = std::min(text.find('\n', at), text.size()) - 1;
    if (c == '.') ++depth;
    if (c == '[' || c == '{') open.push_back(++depth);
    if ((c == ']' || c == '}') && open.size() > 1) open.pop_back();
    if (c == ',' || c == '\n') depth = open.back();
    if (depth > limits::nesting) return at;
  }
  return std::nullopt;
}

}  // namespace gfc
