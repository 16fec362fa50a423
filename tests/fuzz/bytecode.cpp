// Gives bytes to the loaders of bytecode, with the checksum put right, and runs whatever they accept.

#include "support/bytecode.h"

#include <gfc/detail/default_externs.h>
#include <gfc/detail/loaded_code.h>
#include <gfc/sbl_values.h>
#include <gfc/stage.h>

#include "agree/generator.h"
#include "backends/bytecode/bytecode.h"
#include "fuzz/mutation.h"
#include "fuzz/targets.h"
#include "support/games.h"

namespace gfc::test::fuzz {
namespace {

/// Far less than a game gives, so that an endless loop does not slow the search.
constexpr std::int64_t trial_fuel = 20'000;
/// A file may ask for far more, which would only slow the search too.
constexpr std::size_t most_kinds_tried = 4, most_events_tried = 6, largest_size_tried = 1U << 16U;

bool is_small(const bytecode::File& file) {
  return file.constants_size <= largest_size_tried &&
         std::ranges::all_of(file.kinds, [](const auto& kind) { return kind.size <= largest_size_tried; }) &&
         std::ranges::all_of(file.events, [](const auto& event) { return event.size <= largest_size_tried; }) &&
         std::ranges::all_of(file.routines, [](const auto& each) { return each.needs.stack <= largest_size_tried; });
}

void print_trustingly(void* /*host*/, sbl_monster* /*self*/, const sbl_value* values, std::uint32_t count) {
  require(std::all_of(values, values + count, runtime::sbl::is_in_range), "what is printed is in range");
  runtime::sbl::to_text({values, count});
}

/// A file's code, with little fuel, in a game that was compiled against it.
class Trial {
 public:
  /// Without a world, each monster finds only itself.
  Trial(const bytecode::File& file, bool has_world) : game_(file) {
    bytecode::Host host{{}, print_trustingly, nullptr, sbl_send, sbl_spawn_monster, sbl_find_monster, trial_fuel};
    if (!has_world) {
      host.send = [](void*, sbl_monster*, sbl_entity, const sbl_event* event, const void* arguments) {
        runtime::checksum_of({static_cast<const std::byte*>(arguments), event->size});
      };
      host.spawn = [](void*, sbl_monster* self, const sbl_type* type, const sbl_value* values) {
        SBL_INIT_WITH(type, std::vector<std::byte>(type->size).data(), 1, 2, values);
        return self->entity;
      };
      host.find = [](void* type, sbl_monster* self, sbl_entity, std::uint32_t kind, std::uint32_t variable) {
        return SBL_MEMBER_OF(static_cast<const sbl_type*>(type), self, kind, variable);
      };
    }
    is_linked = link(file, game_.table(), host).empty();
    if (!is_linked) return;
    code_.emplace(file, std::move(host), bytecode::entry_pool_for_games());
    for (const sbl_type& type : code_->types()) types.push_back(&type);
    program = {SBL_PROGRAM_VERSION,
               file.tick_rate,
               types.data(),
               code_->events().data(),
               static_cast<std::uint32_t>(types.size()),
               static_cast<std::uint32_t>(file.events.size())};
  }

  /// False if two of its externs have one name.
  bool is_linked;
  std::vector<const sbl_type*> types;
  sbl_program program{};

 private:
  TrustingGame game_;
  std::optional<bytecode::LoadedCode> code_;
};

/// Zeros for each parameter and each argument.
const std::vector<std::byte>& zeros() {
  static const std::vector<std::byte> bytes(largest_size_tried);
  return bytes;
}

void look_through(const sbl_type& type, const sbl_monster& monster) {
  require_sound_header(type, monster);
  for (const sbl_variable& variable : std::span(type.variables, type.variable_count))
    runtime::sbl::to_text(runtime::sbl::value_of(variable, monster));
}

/// In exactly its own bytes of the heap, so that a sanitiser sees it leave them.
void run_alone(const sbl_type& type) {
  std::vector<std::byte> bytes(type.size);
  const auto& monster = *reinterpret_cast<sbl_monster*>(bytes.data());
  const std::vector<sbl_value> values(type.parameter_count, {nullptr, zeros().data()});
  SBL_INIT_WITH(&type, bytes.data(), 7, 1, values.data());
  const auto run = [&](std::uint32_t entry, const void* arguments) {
    type.run(type.code, entry, bytes.data(), 1, const_cast<sbl_type*>(&type), arguments);
    require_sound_header(type, monster);
    require(monster.id == 7 && monster.entity == 8, "a monster keeps its id and its entity");
  };
  for (std::uint32_t round = 0; round < 2 * most_events_tried; ++round) {
    run(SBL_ENTRY_TICK, nullptr);
    if (round % 2 == 0 || round / 2 >= type.event_count) continue;
    run(SBL_ENTRY_EVENT + round / 2, std::vector<std::byte>(type.events[round / 2].size).data());
  }
  run(SBL_ENTRY_STOP, nullptr);
  look_through(type, monster);
}

void run_in_a_world(const Trial& trial, const Trial& other) {
  Game game(trial.program);
  if (game.world() == nullptr) return;
  for (const sbl_type* type : trial.types | std::views::take(most_kinds_tried)) game.spawn(type->name);
  game.run(3);
  // A mod can put any bits in its variables, and its save is then refused as damaged.
  game.load(game.save());
  for (const Trial* next : {&other, &trial}) {
    game.run();
    game.reload(next->program);
  }
  for (const sbl_entity entity : game.list()) {
    look_through(*sbl_world_type(game.world(), entity),
                 *static_cast<const sbl_monster*>(sbl_world_get(game.world(), entity)));
    sbl_world_remove(game.world(), entity);
  }
}

const bytecode::File& kept_squad() {
  static const bytecode::File file = ir::read_back(read_file(source_root() / "tests/formats/squad.version1.sbc"));
  return file;
}

std::vector<std::string> built_as_bytecode(const Scratch& folder, const std::string& sources) {
  folder.shell(formatted("gfc build {} --emit bytecode --record -o out", sources));
  std::vector<std::string> files;
  for (const std::string& name : files_under(folder.path() / "out")) {
    if (name.ends_with(".sbc")) files.push_back(folder.read("out/" + name));
  }
  return files;
}

}  // namespace

void attempt_bytecode(std::string_view input) {
  const std::string bytes = sealed(input);
  std::string why;
  const std::optional<bytecode::File> file = bytecode::read_file(runtime::as_bytes(bytes), why);
  if (!file) return require(!why.empty() && Mod(bytes, nullptr).why == why, "a refusal is explained");
  if (!is_small(*file)) return;
  const Mod in_another_game(bytes, &TrustingGame(kept_squad()).table());
  require((in_another_game.program == nullptr) != in_another_game.why.empty(), "only a refusal is explained");
  const Trial alone(*file, false);
  if (!alone.is_linked) return;
  for (const sbl_type* type : alone.types | std::views::take(most_kinds_tried)) run_alone(*type);
  run_in_a_world(Trial(*file, true), Trial(kept_squad(), true));
}

std::vector<std::string> programs_in_bytecode() {
  constexpr std::uint32_t generated_programs = 4;
  const Scratch folder;
  folder.write("sources/keeper.sbl", keeper_source());
  folder.write("sources/squad.sbl", read_file(source_root() / "tests/formats/squad.sbl"));
  for (std::uint32_t seed = 0; seed < generated_programs; ++seed)
    folder.write(formatted("sources/generated{}.sbl", seed), generate_program(seed));
  return built_as_bytecode(folder, "sources");
}

void attempt_dictionary(std::string_view input) {
  constexpr int frames = 4;
  std::string error;
  const auto words = runtime::sba::load_dictionary(runtime::as_bytes(sealed(input)), error);
  require((words == nullptr) != error.empty(), "only a refusal is explained");
  if (words == nullptr || words->character_count == 0) return;
  runtime::sba::Stage stage(*words);
  for (const sba_script& script : std::span(words->scripts, std::min(words->script_count, 2U))) {
    stage.animateSentence(words->characters[0].name, script.action, words->characters[words->character_count - 1].name,
                          words->background_count > 0 ? words->backgrounds[0].name : "");
    for (int frame = 0; frame < frames; ++frame) {
      stage.tick(0, 0.1);
      for (const runtime::sba::Sprite& sprite : stage.draw_list())
        require(sprite.image->path[0] != '/' && !std::string_view(sprite.image->path).starts_with("../"),
                "a path stays inside");
    }
    stage.take_sounds();
    stage.timeline();
  }
}

std::vector<std::string> dictionaries_in_bytecode() {
  const Scratch folder;
  folder.gfc({"new", "dictionary", "words"});
  return built_as_bytecode(folder, "words");
}

}  // namespace gfc::test::fuzz
