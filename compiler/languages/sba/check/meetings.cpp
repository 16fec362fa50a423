#include <algorithm>

#include "languages/sba/check/check.h"
#include "languages/sba/codes.h"
#include "support/text.h"

namespace gfc::sba {
namespace {

struct Party {
  const SourceFile* source;
  std::vector<Span> meetings;

  std::string file() const { return excerpt(source->path().filename().string()); }
};

/// Where it shows that `party` has another number of meetings than `other`.
Span place_in(const Party& party, const Party& other) {
  if (party.meetings.empty()) return party.source->line(1);
  return party.meetings[std::min(other.meetings.size(), party.meetings.size() - 1)];
}

void report_mismatch(const Party& odd, const Party& other, Diagnostics& diagnostics) {
  diagnostics
      .report(codes::sba::sync_mismatch, place_in(odd, other),
              "`{}` has {} but `{}` has {}, so when they meet, one waits for the other's end", odd.file(),
              counted(odd.meetings.size(), "IdleSync"), other.file(), other.meetings.size())
      .relate(place_in(other, odd), "this is the other script");
}

/// The warning goes to the script with the rarer number, which is likelier to be the mistake.
void check_action(const std::vector<Party>& actors, const std::vector<Party>& patients, Diagnostics& diagnostics) {
  std::map<std::size_t, int> scripts_with;
  for (const auto* parties : {&actors, &patients}) {
    for (const Party& party : *parties) ++scripts_with[party.meetings.size()];
  }
  const auto oddness = [&](const Party& party) {
    return std::pair(-scripts_with[party.meetings.size()], party.meetings.size());
  };
  for (const Party& actor : actors) {
    for (const Party& patient : patients) {
      if (oddness(actor) > oddness(patient)) report_mismatch(actor, patient, diagnostics);
      if (oddness(actor) < oddness(patient)) report_mismatch(patient, actor, diagnostics);
    }
  }
}

}  // namespace

void check_meetings(const Dictionary& dictionary, Diagnostics& diagnostics) {
  std::map<std::string_view, std::map<Role, std::vector<Party>>> by_action;
  for (std::size_t i = 0; i < dictionary.names.size(); ++i) {
    const Script& script = dictionary.scripts[i];
    // The line with the error may be the missing IdleSync.
    if (script.has_errors) continue;
    Party& party = by_action[dictionary.names[i].action][dictionary.names[i].role].emplace_back(Party{script.source});
    for (const Step& step : script.steps) {
      if (step.action->name == "IdleSync") party.meetings.push_back(step.name);
    }
  }
  for (auto& [action, parties] : by_action) check_action(parties[Role::actor], parties[Role::patient], diagnostics);
}

}  // namespace gfc::sba
