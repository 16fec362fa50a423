#include "support/monsters.h"

#include <gfc/sbl_values.h>

#include "support/text.h"

namespace gfc::test {

Ran::Ran(const std::string& source, std::uint32_t ticks, std::uint32_t count, std::uint32_t seed)
    : analysed_("test.sbl", source),
      session_(analysed_.behaviour().module(), {seed}, {.listen = [this](const engine::TraceEntry& print) {
                 log_ += formatted("{}{}:{}", log_.empty() ? "" : "|", print.tick, print.text);
                 prints_.push_back(print.text);
               }}) {
  session_.spawn(analysed_.behaviour().module().monsters.size() - 1, count);
  for (std::uint32_t tick = 0; tick < ticks; ++tick) session_.world().tick();
}

std::string Ran::variable(std::string_view name, std::uint32_t id) const {
  return runtime::sbl::to_text(runtime::sbl::find_variable(type(), crowd()[id], name).value());
}

std::string monster(const std::string& body, const std::string& members) {
  return formatted("monster M {{\n{}\nstart state main {{\n{}\n}}\n}}\n", members, body);
}

std::string printed(const std::string& body, const std::string& members) {
  return joined(Ran(monster(body, members), 1).prints(), "|");
}

}  // namespace gfc::test
