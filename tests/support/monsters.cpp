#include "support/monsters.h"

#include <gfc/sbl_values.h>

#include "base/text.h"

namespace gfc::test {

Ran::Ran(const std::string& source, std::uint32_t ticks, std::uint32_t count, std::uint32_t seed)
    : analysed_("test.sbl", source),
      crowd_(analysed_.behaviour().flat(), analysed_.behaviour().flat().monsters.back(), count, seed,
             [this](std::uint32_t tick, std::uint32_t /*id*/, const std::string& text) {
               log_ += formatted("{}{}:{}", log_.empty() ? "" : "|", tick, text);
               prints_.push_back(text);
             }) {
  for (std::uint32_t tick = 0; tick < ticks; ++tick) crowd_.tick();
}

std::string Ran::variable(std::string_view name, std::uint32_t id) const {
  return runtime::sbl::to_text(runtime::sbl::find_variable(crowd_.type(), crowd_[id], name).value());
}

std::string monster(const std::string& body, const std::string& members) {
  return formatted("monster M {{\n{}\nstart state main {{\n{}\n}}\n}}\n", members, body);
}

std::string printed(const std::string& body, const std::string& members) {
  return joined(Ran(monster(body, members), 1).prints(), "|");
}

}  // namespace gfc::test
