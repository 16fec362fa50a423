#pragma once

#include <string>

#include <nlohmann/json.hpp>

namespace gfc {

/// Keys stay in the order in which they were added.
using Json = nlohmann::ordered_json;

/// One line, without its end. Bytes that are not UTF-8, which only a file's name can hold, become U+FFFD.
inline std::string json_line(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

/// Indented, with a final line end.
inline std::string json_document(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace gfc
