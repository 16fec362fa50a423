#include "debugger/moment.h"

#include <algorithm>
#include <cstring>

#include "debugger/inspection.h"

namespace gfc::debugger {

Moment::Moment(const engine::Session& session, const CodeMap& code, CallTracker calls, Subject concerned)
    : code_(code), calls_(std::move(calls)) {
  std::vector<engine::Session::Monster> all = session.monsters();
  if (const std::optional<engine::Session::Monster> test = session.tester()) all.insert(all.begin(), *test);
  for (const engine::Session::Monster& each : all) {
    add(session, {each.base, &code.kind(session.kind_of(each))}, each.entity);
    if (each.base->status == SBL_TRAPPED) monsters_.back().trap = session.trap_of(each).first;
  }
  // One that the game has removed still runs its `defer` blocks.
  const auto add_if_missing = [&](Subject subject) {
    const auto has_its_id = [&](const Monster& each) { return each.subject.data->id == subject.data->id; };
    if (std::ranges::none_of(monsters_, has_its_id)) add(session, subject, subject.data->entity);
  };
  for (const CallTracker::Run& run : calls_.runs()) add_if_missing(run.monster);
  if (concerned.data != nullptr) add_if_missing(concerned);
  std::ranges::stable_sort(
      monsters_, {}, [](const Monster& each) { return std::pair(!each.subject.kind->is_test, each.subject.data->id); });
  for (std::size_t i = 0; i < monsters_.size(); ++i) {
    by_entity_.emplace(monsters_[i].entity, i);
    by_id_.emplace(monsters_[i].subject.data->id, i);
  }
  if (const runtime::sbl::Arena* world = session.arena())
    arena_ = {world->player(), world->position_of(world->player()), world->health_of(world->player())};
}

void Moment::add(const engine::Session& session, Subject subject, sbl_entity entity) {
  const std::size_t size = subject.kind->monster->size;
  Monster& copy = monsters_.emplace_back(Monster{subject, entity, session.name_of(*subject.data)});
  copy.words.resize(size / sizeof(std::uint32_t) + 1);
  copy.subject.data = static_cast<const sbl_monster*>(std::memcpy(copy.words.data(), subject.data, size));
  if (session.arena() != nullptr) copy.position = session.arena()->position_of(entity);
}

std::optional<Subject> Moment::find(sbl_entity entity) const {
  const auto found = by_entity_.find(entity);
  return found != by_entity_.end() ? std::optional(monsters_[found->second].subject) : std::nullopt;
}

const Moment::Monster& Moment::thread(ThreadId id) const {
  const auto found = by_id_.find(id);
  if (found == by_id_.end()) throw Refusal(formatted("there is no monster with the id {} at this moment", id));
  return monsters_[found->second];
}

}  // namespace gfc::debugger
