#include "lsp/client.h"

#include <algorithm>

#include "core/markdown.h"

namespace gfc::lsp {

bool Client::lists(std::string_view path, const Json& value) const {
  const Json& list = look_up(capabilities_, path);
  return list.is_array() && std::find(list.begin(), list.end(), value) != list.end();
}

std::size_t Client::limit(std::string_view path) const {
  const Json& number = look_up(capabilities_, path);
  return number.is_number_unsigned() ? number.get<std::size_t>() : SIZE_MAX;
}

std::pair<Units, std::string_view> Client::position_encoding() const {
  static constexpr std::array<std::pair<Units, std::string_view>, 3> known{
      {{Units::utf16, "utf-16"}, {Units::bytes, "utf-8"}, {Units::utf32, "utf-32"}}};
  for (const Json& name : look_up(capabilities_, "/general/positionEncodings")) {
    for (const auto& encoding : known) {
      if (name == encoding.second) return encoding;
    }
  }
  return known.front();
}

Json Client::markup(std::string_view path, const std::string& markdown) const {
  if (lists(path, "markdown")) return {{"kind", "markdown"}, {"value", markdown}};
  return {{"kind", "plaintext"}, {"value", markdown::plain(markdown)}};
}

}  // namespace gfc::lsp
