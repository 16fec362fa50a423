#include "lsp/message.h"

namespace gfc::lsp {

Message faulty_message(Error::Code code, const std::string& why) { return {.id = Json(), .fault = Error(code, why)}; }

Message read_message(const std::string& content) {
  auto [json, fault, is_json] = read_message_json(content);
  if (!fault.empty()) return faulty_message(is_json ? Error::invalid_request : Error::not_json, fault);
  Message message;
  if (const Json& id = look_up(json, "/id"); id.is_string() || id.is_number()) message.id = id;
  if (!json.contains("method") && (json.contains("result") || json.contains("error"))) return {};
  if (json.contains("id") && !message.id)
    return faulty_message(Error::invalid_request, "an id is a number or a string");
  if (const Json& method = look_up(json, "/method"); method.is_string()) message.method = method;
  if (message.method.empty())
    return {.id = message.id.value_or(Json()), .fault = Error(Error::invalid_request, "a message needs a method")};
  message.parameters = std::move(json["params"]);
  return message;
}

}  // namespace gfc::lsp
