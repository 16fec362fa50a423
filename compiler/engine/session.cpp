#include "engine/session.h"

#include <set>
#include <utility>

#include <gfc/map_parameters.h>
#include <gfc/sbl_values.h>

#include "ir/abi/c_names.h"
#include "ir/lower/flatten.h"
#include "languages/sbl/codes.h"
#include "support/text.h"

namespace gfc::engine {

using runtime::sbl::Arena;
using runtime::sbl::World;

std::string_view status_of(const sbl_monster& monster) {
  return monster.status == SBL_RUNNING ? "running" : monster.status == SBL_STOPPED ? "stopped" : "trapped";
}

Session::Session(const ir::Module& module, Options options) : flat_(ir::flatten(module)), options_(std::move(options)) {
  for (const ir::Monster& monster : module.monsters) {
    kinds_.emplace(monster.name, starts_.size());
    starts_.push_back(module.functions[monster.states[monster.start].body].span);
  }
  world_ = options_.map ? std::make_unique<Arena>(std::move(*options_.map), options_.seed)
                        : std::make_unique<World>(options_.seed);
  world_->user = this;
  if (arena() != nullptr) arena()->on_bad_legend = runtime::sbl::throw_map_error;
  world_->limit_spawning(most_spawned_by_monsters);
  if (flat_.is_traced) world_->on_spawn = [this](std::uint32_t id) { tell_of_start(id); };
  world_->on_lost_event = [this](const World::LostEvent& lost) {
    if (lost.reason != World::LostEvent::Reason::storm) return World::log_lost_event(lost);
    storms_.emplace(world_->find(lost.sender)->id, lost.event->name);
  };
  if (options_.listen) {
    world_->on_print = [this](const sbl_monster& monster, const std::string& text) {
      options_.listen({TraceEntry::Kind::print, world_->ticks(), monster.id, {}, text});
    };
  }
  define(ir::print_extern, address_of(World::print));
  define(ir::send_extern, address_of(World::send));
  define(ir::spawn_extern, address_of(World::spawn_monster));
  define(ir::find_extern, address_of(World::find_monster));
  define(ir::note_extern, address_of(note));
  for (const ir::Extern& declared : flat_.externs) {
    const auto found = Arena::externs().find(declared.name);
    if (declared.is_built_in && arena() != nullptr && found != Arena::externs().end())
      define(declared.name, found->second);
  }
}

void Session::define(std::string_view name, void* function) { externs_[ir::extern_name(flat_, name)] = function; }

std::vector<Diagnostic> Session::undefined_externs() const {
  return engine::undefined_externs(flat_, externs_, "write a test for it, or link it with a game that defines");
}

const sbl_type& Session::type_of(std::size_t kind) {
  if (code_ == nullptr) code_ = load(flat_, externs_, options_.engine);
  return code_->type_of(flat_.monsters[kind]);
}

void Session::spawn(std::size_t kind, std::uint32_t count, const runtime::sbl::MapValue* parameters) {
  world_->limit_spawning((spawned_by_host_ += count) + most_spawned_by_monsters);
  if (parameters == nullptr) return world_->spawn(type_of(kind), count);
  const auto entity_named = [&](const runtime::sbl::MapValue& name) {
    if (name.word != "player") throw runtime::sbl::MapError(name.place, "only a map's legend can name a monster");
    return arena() != nullptr ? arena()->player() : 0;
  };
  for (; count > 0; --count) {
    runtime::sbl::ParameterValues values(type_of(kind));
    if (const auto mistake = runtime::sbl::MapParameters{flat_.tick_rate, entity_named}.add(*parameters, values))
      throw_map_error(*mistake);
    world_->spawn(type_of(kind), values);
  }
}

void Session::tell_of_start(std::uint32_t id) {
  const ir::Monster& monster = flat_.monsters[kind_of(id)];
  options_.listen({TraceEntry::Kind::state, world_->ticks(), id, starts_[kind_of(id)],
                   "starts in " + monster.states[monster.start].name});
}

std::vector<Diagnostic> Session::traps() const {
  Diagnostics diagnostics;
  std::set<std::int32_t> reported;
  for (std::uint32_t id = 0; id < world_->size(); ++id) {
    const sbl_monster& monster = (*world_)[id];
    if (monster.status != SBL_TRAPPED || !reported.insert(monster.trap).second) continue;
    const ir::TrapSite& site = trap_of(monster);
    const auto storm = storms_.find(id);
    const std::string reason =
        storm == storms_.end()
            ? std::string(world_->offence_of(id) != nullptr ? world_->offence_of(id) : describe(site.reason))
            : formatted("an event storm; too many events are waiting to be delivered for it to send another `{}`",
                        storm->second);
    diagnostics.report(codes::sbl::trap, site.span, "{} trapped: {}", name_of(id), reason);
  }
  return diagnostics.take();
}

void Session::note(void* host, sbl_monster* self, std::uint32_t index, const sbl_value* values,
                   std::uint32_t count) noexcept {
  Session& session = of(host);
  session.world_->shielded([&] { session.tell(*self, session.flat_.notes[index], {values, count}); });
}

std::string Session::shown(sbl_value value) const {
  if (const std::uint32_t kind = value.type->kind; kind == SBL_ARRAY || kind == SBL_LIST || kind == SBL_STRUCT) {
    std::vector<std::string> parts;
    for (const sbl_value part : runtime::sbl::parts_of(value))
      parts.push_back(kind == SBL_STRUCT ? formatted("{} = {}", value.type->fields[parts.size()].name, shown(part))
                                         : shown(part));
    return kind == SBL_STRUCT ? formatted("{}({})", value.type->name, joined(parts, ", "))
                              : formatted("[{}]", joined(parts, ", "));
  }
  std::string text = runtime::sbl::to_text(value);
  if (value.type->kind == SBL_TEXT) return quote(text, "nt");
  const sbl_entity entity = value.type->kind == SBL_ENTITY ? runtime::sbl::read<sbl_entity>(value) : 0;
  if (entity != 0 && arena() != nullptr && entity == arena()->player()) return "the player";
  const sbl_monster* monster = world_->find(entity);
  return monster != nullptr ? name_of(monster->id) : text;
}

std::string Session::name_of(std::uint32_t id) const { return formatted("{} {}", world_->type_of(id).name, id); }

void Session::tell(const sbl_monster& monster, const ir::Note& note, std::span<const sbl_value> values) {
  using enum ir::Note::Kind;
  if (note.kind == cause) {
    cause_ = note.span;
    return;
  }
  // The arena follows each `hurt` with this, and a trace need not tell of a blow twice.
  if (note.kind == event && note.pattern.starts_with("ignores hurt_by(") && arena() != nullptr) return;
  std::string text;
  std::string_view rest = note.pattern;
  for (const sbl_value& value : values) {
    const std::size_t hole = rest.find("{}");
    text.append(rest.substr(0, hole)).append(shown(value));
    rest.remove_prefix(hole + 2);
  }
  text.append(rest);
  if (note.kind == reading && std::exchange(readings_[{monster.id, note.pattern}], text) == text) return;
  const TraceEntry::Kind kind = note.kind == change    ? TraceEntry::Kind::state
                                : note.kind == event   ? TraceEntry::Kind::event
                                : note.kind == failure ? TraceEntry::Kind::failure
                                                       : TraceEntry::Kind::call;
  options_.listen({kind, world_->ticks(), monster.id, note.span.file != nullptr ? note.span : cause_, text});
}

}  // namespace gfc::engine
