// The virtual machine rewrites and joins instructions as it loads them. That must not change what any code does, even
// code that the compiler would never write.

#include <random>

#include <gfc/detail/arithmetic.h>

#include "backends/bytecode/bytecode.h"
#include "support/bytecode.h"
#include "testing.h"

namespace gfc::test {
namespace {

using bytecode::Op;
using bytecode::Slot;

constexpr std::array<std::uint32_t, 7> edge_words{0, 1, 2, 0x7FFF'FFFF, 0x8000'0000, 0xFFFF'FFFE, 0xFFFF'FFFF};

Slot add_constant(bytecode::File& file, std::uint32_t bits) {
  file.constants.push_back({file.constants_size, bits});
  return {Slot::constants, std::exchange(file.constants_size, file.constants_size + 4)};
}

/// Runs the first kind's tick one instruction at a time, as gfc/bytecode.h describes each.
class LiteralMachine {
 public:
  LiteralMachine(const bytecode::File& file, std::span<std::uint8_t> monster)
      : file_(file), kind_(file.kinds.front()), monster_(monster), constants_(file.constants_size) {
    for (const auto [offset, bits, is_bool] : file.constants) write({Slot::constants, offset}, bits, is_bool);
  }

  /// False if the format leaves the result open, or if the code faults, runs for long, or uses a rarer instruction.
  bool tick() {
    static constexpr auto computations = bytecode::for_each_computation([]<Op op>() { return bytecode::compute<op>; });
    const std::vector<bytecode::Instruction>& code = file_.routines[kind_.entries[SBL_ENTRY_TICK]].code;
    std::size_t next = 0;
    for (int steps = 0; steps < 2000 && is_defined_; ++steps) {
      const auto& [op, slots, numbers] = code[next++];
      if (is_computation(op)) {
        const std::uint32_t a = read(slots[1], takes_bools(op)), b = read(slots.back(), takes_bools(op));
        if ((op == Op::divide || op == Op::remainder) && b == 0) return false;
        const std::uint32_t result = computations.at(static_cast<std::size_t>(op))(a, b);
        if (op >= Op::add_real && op <= Op::square_root && op != Op::negate && std::isnan(std::bit_cast<float>(result)))
          return false;
        write(slots[0], result, gives_bool(op));
      } else if (op == Op::select) {
        write(slots[0], read(slots[read(slots[1], true) != 0 ? 2 : 3]));
      } else if (op == Op::set_header && numbers[0] == offsetof(sbl_monster, state) &&
                 read(slots[0]) < file_.types[kind_.states].names.size()) {
        write({Slot::self, numbers[0]}, read(slots[0]));
      } else if (op == Op::jump || op == Op::branch) {
        next = op == Op::jump || read(slots[0], true) != 0 ? numbers.front() : numbers.back();
      } else if (op == Op::jump_table) {
        next += std::min(read(slots[0]) - numbers[0], numbers[1]);
      } else {
        return op == Op::finish && is_defined_;
      }
    }
    return false;
  }

 private:
  std::uint32_t read(Slot slot, bool is_bool = false) {
    std::array<std::uint8_t, 4> bytes{};
    for (std::uint32_t i = 0; i < (is_bool ? 1U : 4U); ++i) {
      if (slot.base == Slot::stack) is_defined_ = is_defined_ && stack_.contains(slot.offset + i);
      bytes.at(i) = byte_at({slot.base, slot.offset + i});
    }
    return is_bool ? std::uint32_t{bytes[0] != 0} : std::bit_cast<std::uint32_t>(bytes);
  }

  void write(Slot slot, std::uint32_t bits, bool is_bool = false) {
    const auto bytes = std::bit_cast<std::array<std::uint8_t, 4>>(bits);
    for (std::uint32_t i = 0; i < (is_bool ? 1U : 4U); ++i)
      byte_at({slot.base, slot.offset + i}) = is_bool ? static_cast<std::uint8_t>(bits) : bytes.at(i);
  }

  std::uint8_t& byte_at(Slot slot) {
    if (slot.base == Slot::stack) return stack_[slot.offset];
    if (slot.base == Slot::constants) return constants_.at(slot.offset);
    return monster_[slot.offset + (slot.base == Slot::frame ? kind_.frame : 0)];
  }

  const bytecode::File& file_;
  const bytecode::Kind& kind_;
  std::span<std::uint8_t> monster_;
  std::vector<std::uint8_t> constants_;
  std::map<std::uint32_t, std::uint8_t> stack_;
  bool is_defined_ = true;
};

/// Changes an operand, a result, an operation or a target, mostly for one that is used nearby.
void mutate_tick(bytecode::File& file, std::mt19937& random) {
  std::vector<bytecode::Instruction>& code = file.routines[file.kinds.front().entries[SBL_ENTRY_TICK]].code;
  const std::size_t index = random() % code.size();
  const std::size_t near = std::clamp<std::size_t>(index + random() % 9, 4, code.size() + 3) - 4;
  auto& [op, slots, numbers] = code[index];
  const std::size_t choice = random() % 8;
  if ((op == Op::jump || op == Op::branch) && (slots.empty() || choice < 4)) {
    numbers[random() % numbers.size()] = static_cast<std::uint32_t>(choice % 2 == 0 ? near : random() % code.size());
  } else if (is_computation(op) && choice == 0) {
    op = Op{static_cast<std::uint32_t>(op) + (op == Op::add || random() % 2 == 0 ? 1 : UINT32_MAX)};
  } else if (!slots.empty()) {
    Slot& slot = slots[random() % slots.size()];
    if (choice == 1) {
      slot = add_constant(file, edge_words.at(random() % edge_words.size()));
    } else if (choice == 2) {
      std::swap(slot, slots.back());
    } else if (choice == 3) {
      slot.offset += static_cast<std::uint32_t>(1 + random() % 4);
    } else if (!code[near].slots.empty()) {
      slot = code[near].slots[random() % code[near].slots.size()];
    }
  }
}

class BytecodeDecoding : public ::testing::TestWithParam<const char*> {};

TEST_P(BytecodeDecoding, MutatedCodeDoesWhatItsInstructionsSay) {
  constexpr std::uint32_t mutants = 500, monsters = 24;
  const bytecode::File honest =
      bytecode_of(read_file(source_root() / formatted("tests/bench/monsters/{}.sbl", GetParam())));
  const TrustingGame game(honest);
  const Mod honest_mod(ir::encode_bytecode(honest), &game.table());
  const sbl_type& honest_type = *honest_mod.program->types[0];
  const std::size_t size = honest_type.size;
  std::vector<std::uint8_t> crowd(monsters * size);
  for (std::uint32_t id = 0; id < monsters; ++id) honest_type.init(&crowd[id * size], id, 0);

  std::mt19937 random(1);
  std::uint32_t compared = 0;
  for (std::uint32_t mutant = 0; mutant < mutants; ++mutant) {
    honest_type.tick_all(crowd.data(), monsters, nullptr);
    bytecode::File file = honest;
    for (std::size_t changes = random() % 5; changes > 0; --changes) mutate_tick(file, random);
    const Mod mod(ir::encode_bytecode(file), &game.table());
    if (mod.program == nullptr) continue;

    std::vector<std::uint8_t> actual, expected;
    for (std::uint32_t id = 0; id < monsters; ++id) {
      const std::span before = std::span(crowd).subspan(id * size, size);
      std::vector<std::uint8_t> after(before.begin(), before.end());
      if (!LiteralMachine(file, after).tick()) continue;
      actual.insert(actual.end(), before.begin(), before.end());
      expected.insert(expected.end(), after.begin(), after.end());
      ++compared;
    }
    const sbl_type& type = *mod.program->types[0];
    if (mutant % 2 == 0) type.tick_all(actual.data(), actual.size() / size, nullptr);
    for (std::size_t start = 0; mutant % 2 == 1 && start < actual.size(); start += size)
      type.tick(&actual[start], nullptr);
    ASSERT_TRUE(actual == expected) << ir::disassemble(file);
  }
  EXPECT_GT(compared, mutants * monsters / 3);
}

INSTANTIATE_TEST_SUITE_P(Monsters, BytecodeDecoding, ::testing::Values("watcher", "duellist", "firefly", "villager"));

/// The machine makes each of these a test of a range, and turns that round if its other side leads to a trap.
TEST(BytecodeBranches, AComparisonWithAConstantHoldsAtTheEdgesOfInts) {
  const bytecode::File honest =
      bytecode_of("monster M { var value = 0; var holds = 0; start state s { holds = value } }");
  const TrustingGame game(honest);
  const Slot value{Slot::self, honest.kinds[0].variables[0].offset}, holds{Slot::self, value.offset + 4}, temporary{};
  const auto expect_as_in_c = [&](Op op, std::uint32_t bound, bool is_bound_first, bool can_trap) {
    bytecode::File file = honest;
    const Slot constant = add_constant(file, bound), zero = add_constant(file, 0), one = add_constant(file, 1);
    const bytecode::Instruction clear_trap{Op::set_header, {zero}, {offsetof(sbl_monster, trap)}};
    file.routines[file.kinds[0].entries[SBL_ENTRY_TICK]].code = {
        {op, {temporary, is_bound_first ? constant : value, is_bound_first ? value : constant}},
        {Op::branch, {temporary}, {2, can_trap ? 3U : 4U}},
        {Op::copy, {holds, one}},
        clear_trap,
        {Op::finish}};
    const Mod mod(ir::encode_bytecode(file), &game.table());
    for (const std::uint32_t word : edge_words) {
      std::vector<std::uint32_t> monster(file.kinds[0].size / 4);
      monster[value.offset / 4] = word;
      mod.program->types[0]->tick(monster.data(), nullptr);
      const std::uint32_t a = is_bound_first ? bound : word, b = is_bound_first ? word : bound;
      const std::map<Op, bool> answers{
          {Op::equal, a == b},
          {Op::not_equal, a != b},
          {Op::less, static_cast<std::int32_t>(a) < static_cast<std::int32_t>(b)},
          {Op::less_or_equal, static_cast<std::int32_t>(a) <= static_cast<std::int32_t>(b)},
          {Op::less_unsigned, a < b}};
      EXPECT_EQ(monster[holds.offset / 4] == 1, answers.at(op)) << ir::disassemble(file) << word;
    }
  };
  for (const Op op : {Op::equal, Op::not_equal, Op::less, Op::less_or_equal, Op::less_unsigned}) {
    for (const std::uint32_t bound : edge_words) {
      for (const int form : {0, 1, 2, 3}) expect_as_in_c(op, bound, form % 2 == 1, form >= 2);
    }
  }
}

}  // namespace
}  // namespace gfc::test
