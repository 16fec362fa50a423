#include "protocol/message_json.h"

#include <charconv>

#include "support/limits.h"

namespace gfc {
namespace {

/// The unit of a `\uXXXX` at the start of the text, if that is half of a surrogate pair; or else 0.
unsigned surrogate_at(std::string_view text) {
  constexpr std::size_t size = 6;
  unsigned unit = 0;
  if (text.size() < size || !text.starts_with("\\u")) return 0;
  const char* const digits = std::to_address(text.begin());
  const bool is_whole = std::from_chars(digits + 2, digits + size, unit, 16).ptr == digits + size;
  return is_whole && (unit & 0xF800U) == 0xD800 ? unit : 0;
}

/// Editors can hold half of a surrogate pair, or bytes that are not UTF-8, and send them as they are. To refuse such
/// an edit would put the texts out of step, so each becomes one character of the same length.
std::string mended(std::string_view content) {
  std::string text;
  while (!content.empty()) {
    std::size_t size = content.starts_with("\\\\") ? 2 : first_code_point(content).size;
    const unsigned unit = surrogate_at(content);
    const bool is_pair = unit != 0 && unit < 0xDC00 && surrogate_at(content.substr(6)) >= 0xDC00;
    if (unit != 0) size = is_pair ? 12 : 6;
    text += size == 0 ? "?" : unit != 0 && !is_pair ? "\\ufffd" : content.substr(0, size);
    content.remove_prefix(std::max<std::size_t>(size, 1));
  }
  return text;
}

/// The library copies and compares by recursion.
bool is_too_deep(std::string_view content) {
  std::size_t depth = 0;
  bool is_in_string = false;
  for (std::size_t i = 0; i < content.size() && depth <= limits::nesting; ++i) {
    const char c = content[i];
    if (c == '\\') ++i;
    if (c == '"') is_in_string = !is_in_string;
    if (!is_in_string && (c == '[' || c == '{')) ++depth;
    if (!is_in_string && (c == ']' || c == '}') && depth > 0) --depth;
  }
  return depth > limits::nesting;
}

}  // namespace

MessageJson read_message_json(const std::string& content) {
  if (is_too_deep(content))
    return {.fault = formatted("this message is nested deeper than the limit of {} levels", limits::nesting)};
  // To keep keys in their order, as Json does, takes quadratic time.
  auto sorted = nlohmann::json::parse(content, nullptr, false);
  if (sorted.is_discarded()) sorted = nlohmann::json::parse(mended(content), nullptr, false);
  if (sorted.is_discarded()) return {.fault = "this message is not JSON", .is_json = false};
  if (!sorted.is_object()) return {.fault = "a message is an object"};
  return {.object = Json(sorted)};
}

const Json& look_up(const Json& json, std::string_view path) {
  static const Json nothing;
  const Json* part = &json;
  while (!path.empty()) {
    const std::string_view key = path.substr(1, path.find('/', 1) - 1);
    const auto found = part->find(key);
    if (found == part->end()) return nothing;
    part = &*found;
    path.remove_prefix(1 + key.size());
  }
  return *part;
}

}  // namespace gfc
