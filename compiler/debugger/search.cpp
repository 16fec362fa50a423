#include "debugger/search.h"

namespace gfc::debugger {

void Search::look_afresh(const View& view) {
  for (Trigger* trigger : triggers_) trigger->look_afresh(view);
}

void Search::pass(const Event& event, const View& view) {
  for (Trigger* trigger : triggers_) trigger->pass(event, view);
}

bool Search::see(const Event& event, Position position, const View& view) {
  if (output_ != nullptr) say_what_program_does(event, position, view);
  bool is_found = false;
  for (Trigger* trigger : triggers_) {
    if (!trigger->heeds(event.kind)) continue;
    const std::optional<Trigger::Hit> hit = trigger->see(event, position, view);
    if (hit && hit->log) say(*hit->log);
    if (!hit || hit->log) continue;
    if (!is_found) found_ = {position, {hit->reason, hit->monster.data->id}};
    is_found = true;
    Stop& stop = found_->stop;
    stop.breakpoints.push_back(trigger->breakpoint().id);
    if (stop.description.find(hit->description) == std::string::npos)
      stop.description += (stop.description.empty() ? "" : "; ") + hit->description;
  }
  if (!is_found && goal_ != nullptr) {
    if (std::optional<Stop> stop = goal_->see(event, view)) {
      found_ = {position, std::move(*stop)};
      is_found = true;
    }
  }
  return is_found && direction_ == Direction::forwards;
}

void Search::say(const Output& output) const {
  if (output_ != nullptr && *output_) (*output_)(output);
}

void Search::say_what_program_does(const Event& event, Position position, const View& view) const {
  using enum Event::Kind;
  if (event.kind != print && event.kind != trap && event.kind != failed_expect) return;
  say({event.kind == print ? Output::Kind::print : Output::Kind::failure, position.tick,
       event.kind == print ? std::string(event.who) : view.name_of(event.monster), event.place,
       formatted("{}{}", event.kind == trap ? "trapped: " : "", event.text)});
}

}  // namespace gfc::debugger
