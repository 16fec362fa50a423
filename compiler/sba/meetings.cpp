#include "sba/meetings.h"

#include "base/text.h"
#include "sba/codes.h"

namespace gfc::sba {
namespace {

struct Party {
  const SourceFile* source;
  std::vector<Span> meetings;

  std::string file() const { return excerpt(source->path().filename().string()); }
};

void report_mismatch(const Party& more, const Party& fewer, Diagnostics& diagnostics) {
  const bool has_none = fewer.meetings.empty();
  diagnostics
      .report(codes::sba::sync_mismatch, more.meetings[fewer.meetings.size()],
              "`{}` has {} but `{}` has {}, so when they meet, this one waits for the other script's end", more.file(),
              counted(more.meetings.size(), "IdleSync"), fewer.file(),
              has_none ? "none" : std::to_string(fewer.meetings.size()))
      .relate(has_none ? fewer.source->line(1) : fewer.meetings.back(),
              has_none ? "this is the other script" : "this is the other script's last");
}

}  // namespace

void check_meetings(const Dictionary& dictionary, Diagnostics& diagnostics) {
  std::map<std::string_view, std::map<Role, std::vector<Party>>> by_action;
  for (std::size_t i = 0; i < dictionary.names.size(); ++i) {
    const Script& script = dictionary.scripts[i];
    // The line with the error may be the missing IdleSync.
    if (!script.is_sound) continue;
    Party& party = by_action[dictionary.names[i].action][dictionary.names[i].role].emplace_back(Party{script.source});
    for (const Step& step : script.steps) {
      if (step.action->name == "IdleSync") party.meetings.push_back(step.name);
    }
  }
  for (auto& [action, parties] : by_action) {
    for (const Party& actor : parties[Role::actor]) {
      for (const Party& patient : parties[Role::patient]) {
        if (actor.meetings.size() > patient.meetings.size()) report_mismatch(actor, patient, diagnostics);
        if (actor.meetings.size() < patient.meetings.size()) report_mismatch(patient, actor, diagnostics);
      }
    }
  }
}

}  // namespace gfc::sba
