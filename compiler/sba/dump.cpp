#include "sba/dump.h"

#include "base/json.h"

namespace gfc::sba {

std::string write_json(const Script& script) {
  Json actions = Json::array();
  for (const Step& step : script) {
    Json arguments = Json::object();
    for (std::size_t i = 0; i < step.arguments.size(); ++i) {
      Json& json = arguments[step.action->parameters[i].name];
      if (const auto* number = std::get_if<double>(&step.arguments[i].value)) json = *number;
      if (const auto* text = std::get_if<std::string>(&step.arguments[i].value)) json = *text;
    }
    actions.push_back(
        {{"name", step.action->name}, {"line", step.name.start().line}, {"arguments", std::move(arguments)}});
  }
  return json_document({{"actions", std::move(actions)}});
}

}  // namespace gfc::sba
