#include "agree/crowds.h"

#include <array>
#include <random>

#include <gfc/detail/troop.h>

#include "engine/engines.h"
#include "ir/lower/flatten.h"
#include "ir/reach.h"
#include "support/format.h"

namespace gfc::test {
namespace {

constexpr std::uint32_t crowd_ticks = 60;

ir::Module without_host(const ir::Module& module) {
  ir::StandIns nothing;
  for (ir::ExternId id = 0; id < module.externs.size(); ++id) nothing[id] = std::nullopt;
  ir::Module alone = ir::select(module, {module.monsters.size() - 1}, nothing);
  for (ir::Function& function : alone.functions) {
    for (ir::Block& block : function.blocks)
      std::erase_if(block, [](const ir::Instruction& each) { return ir::is_for_host(each.op); });
  }
  alone.is_for_worlds = true;
  return alone;
}

/// Also puts the monsters out of step with each other.
void meddle(const sbl_type& type, std::uint32_t* monster, std::uint32_t id, std::mt19937& random) {
  const std::array<std::uint32_t, 4> arguments{static_cast<std::uint32_t>(random() % 120 - 20)};
  const auto choice = random() % 16;
  if (choice < 6) monster[type.variables[0].offset / 4] = arguments[0];
  if (choice >= 6 && choice < 9) type.deliver(monster, nullptr, 0, arguments.data());
  if (choice == 9) type.stop(monster, nullptr);
  if (choice > 9) type.init(monster, id, arguments[0]);
}

/// Steps each monster, and holds the result to a tick and then as many more as its nap has. Half the naps are cut
/// short.
bool steps_agree(const sbl_type& type, const std::vector<std::uint32_t>& crowd, std::mt19937& random) {
  const runtime::sbl::CrowdCode* code = runtime::sbl::crowd_code_of(type);
  constexpr std::size_t most_monsters = 100;
  const std::size_t words = type.size / 4;
  for (std::size_t id = 0; code != nullptr && id < most_monsters; ++id) {
    std::vector stepped(&crowd[id * words], &crowd[id * words] + words), ticked = stepped;
    const std::uint16_t first = 0;
    std::uint8_t alarm = 0;
    code->step_listed(reinterpret_cast<std::byte*>(stepped.data()), &alarm, &first, 1, 0);
    const auto cut = static_cast<std::uint8_t>(id % 2 == 0 ? 0 : random() % alarm);
    runtime::sbl::cut_nap_short(*reinterpret_cast<sbl_monster*>(stepped.data()), cut);
    for (int tick = cut; tick < alarm; ++tick) type.tick(ticked.data(), nullptr);
    if (stepped != ticked) return false;
  }
  return true;
}

}  // namespace

void compare_crowd(const ir::Module& module, std::uint32_t seed, Agreement& agreement) {
  const ir::Module flat = ir::flatten(without_host(module));
  const auto code = engine::load(flat, {}, engine::Engine::jit);
  const sbl_type& type = code->type_of(flat.monsters[0]);
  std::mt19937 random(seed);
  const auto count = static_cast<std::uint32_t>(seed % 8 == 0 ? 16'300 + random() % 500 : 250 + random() % 2'000);
  const std::size_t words = type.size / 4;
  std::vector<std::uint32_t> crowd(count * words);
  for (std::uint32_t id = 0; id < count; ++id) type.init(&crowd[id * words], id, seed);

  for (std::uint32_t tick = 0; tick < crowd_ticks; ++tick) {
    for (std::uint32_t id = 0; id < count; id += 1 + static_cast<std::uint32_t>(random() % 16))
      meddle(type, &crowd[id * words], id, random);
    if (!steps_agree(type, crowd, random))
      return agreement.differences.push_back(formatted("program {}: a nap differs at tick {}", seed, tick));
    std::vector<std::uint32_t> one_by_one = crowd;
    for (std::uint32_t id = 0; id < count; ++id) {
      const auto& monster = reinterpret_cast<const sbl_monster&>(one_by_one[id * words]);
      const std::int32_t state = monster.state;
      type.tick(&one_by_one[id * words], nullptr);
      agreement.changes_of_state += monster.state != state ? 1 : 0;
      agreement.traps += tick + 1 == crowd_ticks && monster.status == SBL_TRAPPED ? 1 : 0;
    }
    type.tick_all(crowd.data(), count, nullptr);
    if (crowd != one_by_one)
      return agreement.differences.push_back(formatted("program {}: its bytes differ at tick {}", seed, tick));
  }
}

}  // namespace gfc::test
