#include "debugger/watch.h"

#include <algorithm>
#include <utility>

#include "debugger/parts.h"
#include "debugger/value_text.h"
#include "support/text.h"

namespace gfc::debugger {

OnChange Watch::trigger_for(const Subject& owner, sbl_entity entity, std::string_view path) {
  return {formatted("{}:{}:{}:{}", owner.data->id, entity, owner.kind->monster->name, path)};
}

std::optional<Watch> Watch::from(const OnChange& trigger) {
  Watch watch;
  std::string_view rest = trigger.variable;
  const auto take_field = [&] {
    const std::string_view field = rest.substr(0, rest.find(':'));
    rest.remove_prefix(std::min(field.size() + 1, rest.size()));
    return field;
  };
  for (std::uint32_t* word : {&watch.monster_, &watch.entity_}) {
    const std::optional<std::int64_t> number = parse_integer(take_field());
    if (!number || !std::in_range<std::uint32_t>(*number)) return std::nullopt;
    *word = static_cast<std::uint32_t>(*number);
  }
  watch.kind_ = take_field();
  watch.path_ = rest;
  return steps_of_path(watch.path_).empty() ? std::nullopt : std::optional(watch);
}

std::optional<Subject> Watch::owner_in(const View& view) const {
  const std::optional<Subject> owner = view.find(entity_);
  return owner && owner->data->id == monster_ && owner->kind->monster->name == kind_ ? owner : std::nullopt;
}

std::optional<Watch::Sighting> Watch::sight(const View& view, const Subject& owner) const {
  const ir::Types& types = view.code().flat().types;
  const std::vector<std::string_view> steps = steps_of_path(path_);
  const auto member = std::ranges::find(owner.kind->members, steps.front(), &Member::name);
  if (member == owner.kind->members.end()) return std::nullopt;
  Sighting sighting{owner.kind, &types, member->type, member->offset, member->is_built_in};
  for (const std::string_view step : std::span(steps).subspan(1)) {
    const std::optional<std::uint32_t> index = index_of_part(types, sighting.type, step);
    if (!index) return std::nullopt;
    const Part part = part_at(types, sighting.type, *index);
    sighting.type = part.type;
    sighting.offset += part.offset;
  }
  const std::byte* first = bytes_of(*owner.data) + sighting.offset;
  sighting.bytes.assign(first, first + types[sighting.type].size);
  return sighting;
}

void Watch::look_afresh(const View& view) {
  owner_ = owner_in(view).value_or(Subject());
  last_ = owner_.data != nullptr ? sight(view, owner_) : std::nullopt;
}

std::optional<Watch::Change> Watch::notice(const Event& event, const View& view) {
  if (event.monster.data == nullptr || owner_.data == nullptr) owner_ = owner_in(view).value_or(Subject());
  if (owner_.data != nullptr && last_ && last_->kind == owner_.kind &&
      std::ranges::equal(last_->bytes, std::span(bytes_of(*owner_.data) + last_->offset, last_->bytes.size())))
    return std::nullopt;
  const std::optional<Sighting> before =
      std::exchange(last_, owner_.data != nullptr ? sight(view, owner_) : std::nullopt);
  if (!before || !last_) return std::nullopt;
  // Bytes can differ where values do not: past the end of a list, or after a reload.
  const auto whole = [&](const Sighting& each) {
    return text_of_value(view, *each.types, each.type, each.bytes.data(), SIZE_MAX);
  };
  if (whole(*before) == whole(*last_)) return std::nullopt;
  return Change{owner_, describe(event, view, owner_, *before)};
}

std::string Watch::describe(const Event& event, const View& view, const Subject& owner, const Sighting& before) const {
  const auto shown = [&](const Sighting& each) {
    return text_of_value(view, *each.types, each.type, each.bytes.data());
  };
  const std::string change =
      formatted("changed {} of {} from {} to {}", path_, view.name_of(owner), shown(before), shown(*last_));
  if (event.kind == Event::Kind::assigned) return formatted("{} {}", view.name_of(event.monster), change);
  if (before.is_built_in && event.monster.data != nullptr) return formatted("{} {}", view.name_of(owner), change);
  const std::string_view host = view.code().is_for_scripts() ? "the stage"
                                : view.is_in_arena()         ? "the arena"
                                                             : "the game";
  if (event.monster.data == nullptr) return formatted("{} {}", host, change);
  return formatted("{} {}, in a call by {}", host, change, view.name_of(event.monster));
}

}  // namespace gfc::debugger
