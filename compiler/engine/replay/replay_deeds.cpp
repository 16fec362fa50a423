// How a replay follows its log: it answers the monsters' calls, and does what the game did.

#include "engine/replay/replay_session.h"

namespace gfc::engine {
namespace {

namespace recorded = runtime::recording;

/// Far more than a game's own stack has room for between its externs and ours, and well within this process's.
constexpr std::size_t deepest_deeds = 1000;
/// The snapshot of a larger world would not have fitted in a recording.
constexpr std::size_t most_bytes_in_a_world = recorded::largest_file;

constexpr const char* other_calls = "the monsters do not call the game as they did when it was recorded";

}  // namespace

void ReplaySession::shielded(const std::function<void()>& work) noexcept {
  if (has_stopped()) return;
  const std::size_t depth = depth_;
  try {
    work();
    if (log_.has_failed()) throw Mismatch{other_calls};
  } catch (const Mismatch& mismatch) {
    diverge(tick(), mismatch.difference);
  } catch (...) {
    exception_ = std::current_exception();
  }
  depth_ = depth;
}

void ReplaySession::play_log(const sbl::Recording::Part& part) {
  log_ = LogReader(part.log);
  bool owes_tick = part.kind == sbl::Recording::Part::Kind::tick;
  for (bool is_first = true; !log_.at_end() && !has_stopped(); is_first = false) {
    const std::optional<Deed> deed = log_.code();
    if (deed == Deed::tick && std::exchange(owes_tick, false)) {
      bytes_posted_ = 0;
      world_.tick();
    } else if (deed == Deed::reload && is_first && !owes_tick) {
      reload(recording_.snapshots[part.snapshot].program);
    } else if (deed == Deed::check) {
      check();
    } else {
      do_deed(deed.value_or(Deed::word));
    }
  }
  if (owes_tick) throw Mismatch{other_calls};
}

std::uint32_t ReplaySession::answer(sbl_monster& caller, std::string_view callee, const sbl_value_type* written,
                                    void* place) noexcept {
  std::uint32_t number = 0;
  // Most calls are answered at once, and need no shield.
  std::optional<Deed> deed = has_stopped() ? std::nullopt : log_.code();
  const bool has_deeds = deed.has_value();
  const auto is_answered = [&] {
    return !log_.at_end() && deed != Deed::check && deed != Deed::tick && deed != Deed::reported;
  };
  if (has_deeds || !is_answered()) {
    shielded([&] {
      for (; deed && is_answered() && !has_stopped(); deed = log_.code()) do_deed(*deed);
      if (!is_answered())
        throw Mismatch{formatted("{} calls `{}`, but the game had no such call to answer", name_of(caller), callee)};
    });
  }
  if (!has_stopped()) {
    number = log_.number();
    if (written != nullptr) log_.value(*written, place);
  }
  // Its answers would now be made up, so it must not run on for long.
  if (has_stopped() || log_.has_failed()) SBL_CHARGE(&caller, SBL_WORK_LIMIT + 1);
  if (log_.has_failed()) diverge(tick(), other_calls);
  return number;
}

void ReplaySession::hear_report(const sbl_world_report& report) noexcept {
  const bool is_trap = report.news == SBL_WORLD_TRAP;
  // What the game did on hearing of anything else is among the deeds that come next in any case.
  if (!is_trap && report.event == nullptr) return;
  shielded([&] {
    if (const std::optional<Monster> monster = is_trap ? find(report.monster) : std::nullopt)
      traps_.try_emplace({&code(), monster->base->trap}, tick(), error_for_trap(*monster));
    for (std::optional<Deed> deed = log_.code(); deed != Deed::reported && !has_stopped(); deed = log_.code()) {
      if (!deed || *deed >= Deed::reported)
        throw Mismatch{formatted("{}, which the game was not told", report.message)};
      do_deed(*deed);
    }
  });
}

void ReplaySession::do_deed(Deed deed) {
  if (++depth_ > deepest_deeds) throw Mismatch{"the game's calls nest too deeply to be replayed"};
  switch (deed) {
    case Deed::spawn: spawn(); break;
    case Deed::post: post(code()); break;
    case Deed::post_from_old_code:
      if (old_code_ == nullptr) throw Mismatch{other_calls};
      post(*old_code_);
      break;
    case Deed::remove: remove(); break;
    case Deed::set: set(); break;
    case Deed::overcrowd: world_.punish_overcrowding(log_.number()); break;
    default: throw Mismatch{other_calls};
  }
  --depth_;
  if (std::max(world_.bytes_of_members(), bytes_posted_) > most_bytes_in_a_world)
    throw Mismatch{"the world has grown too large to be replayed"};
}

const ReplaySession::Member& ReplaySession::named_member(sbl_entity entity) {
  const Member* member = world_.find(entity);
  if (member == nullptr)
    throw Mismatch{formatted("the game had a monster with the entity {}, and the replay has none", entity)};
  return *member;
}

std::uint32_t ReplaySession::index_below(std::size_t count) {
  const std::uint32_t index = log_.number();
  if (index >= count || log_.has_failed()) throw Mismatch{other_calls};
  return index;
}

void ReplaySession::read_valid(const sbl_value_type& type, void* place) {
  log_.value(type, place);
  if (!runtime::sbl::is_in_range({&type, place})) throw Mismatch{"the game gave a value that its type does not have"};
}

void ReplaySession::trace(const sbl_monster& monster, Span span, std::string text) {
  tell({TraceEntry::Kind::call, tick(), monster.id, name_of(monster), span, std::move(text)});
}

void ReplaySession::spawn() {
  const std::span<const sbl_type* const> types = machine_of(code()).kinds();
  const sbl_type& type = *types[index_below(types.size())];
  const sbl_entity entity = log_.number();
  const std::span<const sbl_parameter> all = runtime::sbl::parameters_of(type);
  runtime::sbl::ParameterValues parameters(type);
  for (std::uint32_t left = index_below(all.size() + 1); left > 0; --left) {
    const sbl_parameter& parameter = all[index_below(all.size())];
    read_valid(*parameter.type, parameters.give(parameter));
  }
  if (entity == 0 || world_.spawn(world_.kind_of(type), parameters, entity) == 0) throw Mismatch{other_calls};
  tell_of_state(monster_of(named_member(entity)), "starts in");
}

void ReplaySession::post(const Code& from) {
  const std::span<const sbl_event> events = machine_of(from).events();
  const sbl_entity sender = log_.number(), target = log_.number();
  const sbl_event& event = events[index_below(events.size())];
  std::vector<std::byte> arguments(event.size);
  for (const sbl_variable& parameter : std::span(event.parameters, event.parameter_count))
    read_valid(*parameter.type, &arguments[parameter.offset]);
  // The world bounds what monsters send, but not what the game posts.
  if (world_.find(sender) == nullptr) bytes_posted_ += event.size;
  world_.post(sender, {&target, 1}, event, arguments.data());
}

void ReplaySession::remove() {
  const Monster monster = monster_of(named_member(log_.number()));
  if (code().module.is_traced)
    trace(*monster.base, code().module.monsters[kind_of(monster)].span, "is removed by the game");
  world_.remove(monster.entity);
}

void ReplaySession::set() {
  const sbl_entity entity = log_.number();
  sbl_monster* monster = entity != 0 ? named_member(entity).monster : world_.running_monster();
  if (monster == nullptr) throw Mismatch{other_calls};
  const Code& its_code = code_for(*monster);
  const std::size_t extern_count = machine_of(its_code).extern_variable_count();
  // All the kinds of a program have the same extern vars, which are all that a call can change.
  const sbl_type& type = entity != 0 ? named_member(entity).kind->type : *machine_of(its_code).kinds().front();
  const std::uint32_t part = index_below(recorded::first_variable + (entity != 0 ? type.variable_count : extern_count));
  if (part == recorded::entity) {
    monster->entity = log_.number();
    return;
  }
  if (part == recorded::work_owed) {
    const std::uint32_t owed = log_.number();
    if (monster->status != SBL_RUNNING || owed > 2 * SBL_WORK_LIMIT + 1) throw Mismatch{other_calls};
    monster->trap = static_cast<std::int32_t>(owed);
    return;
  }
  const std::uint32_t index = part - recorded::first_variable;
  const sbl_variable& variable = type.variables[index];
  std::vector<std::byte> value(variable.type->size);
  // Code checks an extern var whenever it reads one.
  index < extern_count ? log_.value(*variable.type, value.data()) : read_valid(*variable.type, value.data());
  std::byte* place = reinterpret_cast<std::byte*>(monster) + variable.offset;
  if (std::memcmp(place, value.data(), value.size()) == 0) return;
  std::memcpy(place, value.data(), value.size());
  if (!its_code.module.is_traced) return;
  const ir::Monster& kind = its_code.module.monsters[its_code.kinds.find(type.name)->second];
  trace(*monster, its_code.module.variables_of(kind)[index].span,
        formatted("has {} set to {} by the game", variable.name, shown({variable.type, place})));
}

void ReplaySession::reload(std::size_t program) {
  const Code &old = code(), &next = code_of(program);
  const std::string save = world_.save({});
  const runtime::sbl::Summary summary = world_.load(
      runtime::as_bytes(save), machine_of(next).kinds(), runtime::sbl::Migration::Purpose::reload, {},
      [&] {
        old_code_ = &old;
        use(next);
      },
      machine_of(old).kinds());
  old_code_ = nullptr;
  if (summary.loaded() == SBL_LOAD_REFUSED) throw Mismatch{"its reload is refused: " + summary.text()};
  place_.program = program;
}

void ReplaySession::check() {
  const std::vector<Monster> all = monsters();
  const std::optional<std::size_t> place =
      log_.check(all.size(), [&](std::size_t at) { return std::pair(all[at].type, all[at].base); });
  if (place) throw Mismatch{difference_at(*place, all)};
}

void ReplaySession::answer_extern(void* context, void* host, sbl_monster* self, const sbl_argument* arguments,
                                  sbl_argument* result) noexcept {
  const auto& callee = *static_cast<const ReplayCode::Extern*>(context);
  const std::uint32_t number = static_cast<ReplaySession*>(host)->answer(
      *self, callee.name, callee.written, callee.written != nullptr ? arguments[callee.argument].pointer : nullptr);
  if (callee.gives_bool) {
    result->boolean = number != 0;
  } else {
    result->entity = number;
  }
}

runtime::bytecode::Host ReplaySession::runtime_functions() {
  static constexpr auto of = [](void* host) -> ReplaySession& { return *static_cast<ReplaySession*>(host); };
  return {.print =
              [](void* host, sbl_monster* self, const sbl_value* values, std::uint32_t count) {
                of(host).shielded([&] { of(host).hear_print(*self, runtime::sbl::to_text({values, count})); });
                of(host).answer(*self, "print", nullptr, nullptr);
              },
          .note =
              [](void* host, sbl_monster* self, std::uint32_t index, const sbl_value* values, std::uint32_t count) {
                const auto hear = [&] { of(host).hear_note(of(host).code_for(*self), *self, index, {values, count}); };
                of(host).shielded(std::ref(hear));
              },
          .send = [](void* host, sbl_monster* self, sbl_entity /*target*/, const sbl_event* /*event*/,
                     const void* /*arguments*/) { of(host).answer(*self, "send", nullptr, nullptr); },
          .spawn = [](void* host, sbl_monster* self, const sbl_type* /*type*/,
                      const sbl_value* /*parameters*/) { return of(host).answer(*self, "spawn", nullptr, nullptr); },
          .find = [](void* host, sbl_monster* /*self*/, sbl_entity who, std::uint32_t kind,
                     std::uint32_t variable) { return of(host).world_.find_member(who, kind, variable); }};
}

}  // namespace gfc::engine
