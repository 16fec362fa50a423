#pragma once

#include <cmath>
#include <string>

#include <nlohmann/json.hpp>

#include "support/format.h"
#include "support/text.h"

namespace gfc {

/// Keys stay in the order in which they were added.
using Json = nlohmann::ordered_json;

/// With the fewest digits that identify the float, so 0.1 and not 0.10000000149. JSON has only null for what is not
/// finite.
inline Json json_of(float number) {
  return std::isfinite(number) ? Json(*parse_number(formatted("{}", number))) : Json();
}

/// One line, without its end. Bytes that are not UTF-8, which only a file's name can hold, become U+FFFD.
inline std::string json_line(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

/// Indented, with a final line end.
inline std::string json_document(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace gfc
