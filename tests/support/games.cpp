#include "support/games.h"

#include <array>
#include <utility>

#include <gfc/arena.h>
#include <gfc/detail/default_externs.h>
#include <gfc/sbl_values.h>

#include "support/text.h"

namespace gfc::test {
namespace {

Diary& diary_of(void* host) { return *static_cast<Diary*>(host); }

void log_number(void* host, sbl_monster* /*self*/, std::int32_t n) { diary_of(host).add(std::to_string(n)); }
void log_words(void* host, sbl_monster* /*self*/, const char* words) { diary_of(host).add(words); }

void call_meddle(void* host, sbl_monster* self, std::int32_t n) {
  if (diary_of(host).meddle) diary_of(host).meddle(*self, n);
}

sbl_status poll_play(void* /*host*/, sbl_monster* /*self*/, sbl_call* call, std::int32_t n) {
  call->user = static_cast<std::uint32_t>(n);
  return call->elapsed < call->user ? SBL_RUNNING : SBL_DONE;
}

void cancel_play(void* host, sbl_monster* /*self*/, sbl_call* call) {
  diary_of(host).add(formatted("-{}", call->user));
}

/// A monster that is in no world has only its diary.
void log_print(void* host, sbl_monster* self, const sbl_value* values, std::uint32_t count) {
  if (diary_of(host).is_a_world) return sbl_print(host, self, values, count);
  diary_of(host).add(runtime::sbl::to_text({values, count}));
}

void log_send(void* host, sbl_monster* self, sbl_entity target, const sbl_event* event, const void* arguments) {
  if (diary_of(host).is_a_world) return sbl_send(host, self, target, event, arguments);
  diary_of(host).add(event->name);
}

sbl_entity spawn_in_world(void* host, sbl_monster* self, const sbl_type* type, const sbl_value* parameters) {
  return diary_of(host).is_a_world ? sbl_spawn_monster(host, self, type, parameters) : 0;
}

void* find_in_world(void* host, sbl_monster* self, sbl_entity who, std::uint32_t kind, std::uint32_t variable) {
  return diary_of(host).is_a_world ? sbl_find_monster(host, self, who, kind, variable) : nullptr;
}

ir::Externs diary_functions() {
  using engine::address_of;
  ir::Externs externs{{"sbl_say", address_of(log_number)},
                      {"sbl_utter", address_of(log_words)},
                      {"sbl_meddle", address_of(call_meddle)},
                      {"sbl_play", address_of(poll_play)},
                      {"sbl_play_cancel", address_of(cancel_play)},
                      {"sbl_print", address_of(log_print)},
                      {"sbl_send", address_of(log_send)},
                      {"sbl_spawn_monster", address_of(spawn_in_world)},
                      {"sbl_find_monster", address_of(find_in_world)}};
  for (const auto& [name, function] : runtime::sbl::Arena::externs()) externs[formatted("sbl_{}", name)] = function;
  return externs;
}

std::string saved_by(const std::function<std::size_t(void* buffer, std::size_t capacity)>& save) {
  std::string bytes(save(nullptr, 0), '\0');
  bytes.resize(save(bytes.data(), bytes.size()));
  return bytes;
}

}  // namespace

std::string Diary::take() { return joined(std::exchange(entries, {}), " "); }
void Diary::add(const std::string& what) { entries.push_back(formatted("{}:{}", tick, what)); }

Release::Release(const std::string& source, std::uint32_t tick_rate, engine::Engine engine)
    : live_(diary_functions(), engine) {
  folder_.write("gfc.toml", formatted("sbl.tick_rate = {}", tick_rate));
  if (!live_.load(folder_.write("m.sbl", source + std::string(diary_externs)), nullptr))
    throw std::runtime_error(live_.messages);
}

Loaded loaded_by(const std::function<sbl_loaded(char* why, std::size_t why_size)>& load) {
  std::array<char, 1000> why{};
  const sbl_loaded result = load(why.data(), why.size());
  return {result, why.data()};
}

LoneMonster::LoneMonster(const sbl_type& its_type, std::uint32_t id) : type(its_type), bytes(its_type.size) {
  type.init(bytes.data(), id, 0);
}

std::string LoneMonster::tick(std::uint32_t count) {
  for (; count > 0; --count, ++diary.tick) type.tick(bytes.data(), &diary);
  return diary.take();
}

void LoneMonster::deliver(std::string_view event, const void* arguments) {
  type.deliver(bytes.data(), &diary, runtime::sbl::find_event(type, event)->index, arguments);
}

std::string LoneMonster::save() const { return saved_by(std::bind_front(sbl_save, &type, bytes.data())); }

Loaded LoneMonster::load(std::string_view save) {
  return loaded_by(std::bind_front(sbl_load, &type, bytes.data(), save.data(), save.size()));
}

Loaded LoneMonster::load_struct(std::string_view saved, std::uint64_t layout_hash) {
  return loaded_by(std::bind_front(sbl_load_struct, &type, bytes.data(), saved.data(), saved.size(), layout_hash));
}

std::string LoneMonster::variable(std::string_view name) {
  return runtime::sbl::to_text(runtime::sbl::find_variable(type, base(), name).value());
}

Game::Game(const sbl_program& program, std::uint32_t seed)
    : world_(sbl_world_create(&program, seed, static_cast<Diary*>(this)), sbl_world_destroy) {
  is_a_world = true;
  sbl_world_listen(world(), [](void* host, const sbl_world_report* report) { diary_of(host).add(report->message); });
}

sbl_entity Game::spawn(const char* kind, const std::vector<sbl_setting>& settings) const {
  return sbl_world_spawn(world(), kind, settings.data(), settings.size());
}

bool Game::post(sbl_entity target, const char* event, const std::vector<sbl_setting>& arguments) const {
  return sbl_world_post(world(), target, event, arguments.data(), arguments.size());
}

std::string Game::run(std::uint32_t ticks) {
  for (; ticks > 0; --ticks, ++tick) sbl_world_tick(world());
  return take();
}

std::vector<sbl_entity> Game::list() const {
  std::vector<sbl_entity> all(sbl_world_list(world(), nullptr, 0));
  sbl_world_list(world(), all.data(), all.size());
  return all;
}

std::string Game::variable(sbl_entity monster, std::string_view name) const {
  const auto* base = static_cast<const sbl_monster*>(sbl_world_get(world(), monster));
  return runtime::sbl::to_text(runtime::sbl::find_variable(*sbl_world_type(world(), monster), *base, name).value());
}

std::string Game::save() const { return saved_by(std::bind_front(sbl_world_save, world())); }

Loaded Game::load(std::string_view save) const {
  return loaded_by(std::bind_front(sbl_world_load, world(), save.data(), save.size()));
}

Loaded Game::reload(const sbl_program& program) const {
  return loaded_by(std::bind_front(sbl_world_reload, world(), &program));
}

}  // namespace gfc::test
