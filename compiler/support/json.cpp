#include "support/json.h"

#include <cmath>

namespace gfc {

Json json_of(float number) { return std::isfinite(number) ? Json(*parse_number(formatted("{}", number))) : Json(); }

std::string json_line(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

std::string json_document(const Json& json) { return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n'; }

std::optional<Json> parse_json(std::string_view text, const Json::parser_callback_t& watch) {
  Json json = Json::parse(text, watch, false);
  return json.is_discarded() ? std::nullopt : std::optional(std::move(json));
}

}  // namespace gfc
