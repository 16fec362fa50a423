#pragma once

#include <optional>
#include <string>

#include <nlohmann/json.hpp>

#include "support/format.h"
#include "support/text.h"

/// Call these functions, and not nlohmann's `dump` and `parse`, which take seconds to compile wherever they are used.
namespace gfc {

/// Keys stay in the order in which they were added.
using Json = nlohmann::ordered_json;

/// With the fewest digits that identify the float, so 0.1 and not 0.10000000149. JSON has only null for what is not
/// finite.
Json json_of(float number);

template <typename Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

/// One line, without its end. Bytes that are not UTF-8, which only a file's name can hold, become U+FFFD.
std::string json_line(const Json& json);

/// Indented, with a final line end.
std::string json_document(const Json& json);

/// Gives nothing for a text that is not JSON. `watch` hears of each part as it is read.
std::optional<Json> parse_json(std::string_view text, const Json::parser_callback_t& watch = nullptr);

}  // namespace gfc
