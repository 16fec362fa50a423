#include "languages/sbl/verify/state_checks.h"

#include "core/span_parts.h"
#include "languages/sbl/verify/checks.h"

namespace gfc::sbl {

std::vector<const Reactions*> StateCheck::reactions_around(std::uint32_t state) const {
  if (lowered.states[state].is_final) return {};
  std::vector<const Reactions*> around{&monster.reactions};
  for (const std::uint32_t group : lowered.groups_around(lowered.states[state]))
    around.push_back(&monster.groups[group]);
  return around;
}

std::string_view condition_text_of(const Guard& guard) {
  return trimmed(guard.heading.text().substr(std::string_view("when").size()));
}

Edit statements_before(Span place, const std::vector<std::string>& statements) {
  const Span indentation = indentation_at(place);
  const std::string separator = indentation.end == place.begin ? formatted("\n{}", indentation.text()) : "; ";
  return {place.at_start(), joined(statements, separator) + separator};
}

void warn_of_state_mistakes(const Program& program, Diagnostics& diagnostics) {
  constexpr std::int64_t steps_for_a_program = 2'000'000;
  std::int64_t budget = steps_for_a_program;
  for (const Monster* monster : program.parents_first) {
    if (monster->file != &program.main_file() || budget < 0) continue;
    StateCheck check{program, *monster, program.tables.monsters[monster->index], {*monster, budget}, diagnostics};
    warn_of_lost_parts(check);
    warn_of_pulling_back(check);
    warn_of_late_guards(check);
  }
}

}  // namespace gfc::sbl
