// Translates one optimised flat function.

#include <algorithm>
#include <utility>

#include <gfc/detail/interface.h>

#include "backends/bytecode/assembler.h"
#include "backends/bytecode/file_writer.h"
#include "ir/abi/keys.h"
#include "ir/evaluate.h"

namespace gfc::ir {
namespace {

using bytecode::Slot;
using Code = bytecode::Op;

constexpr std::uint32_t word_size = sizeof(std::uint32_t);

Slot operator+(Slot slot, std::uint32_t offset) { return {slot.base, slot.offset + offset}; }

class RoutineWriter {
 public:
  RoutineWriter(FileWriter& file, const Function& function, const RoutineRole& role)
      : file_(file),
        flat_(file.flat),
        function_(function),
        role_(role),
        out_(function.blocks.size()),
        locals_(function.locals.size()) {}

  bytecode::Routine write() {
    role_.is_entry_point ? take_arguments() : take_parameters();
    for (BlockId id = 0; id < function_.blocks.size(); ++id) {
      out_.place(id);
      const Block& block = function_.blocks[id];
      if (id == 0 && is_test_of_status(block)) {
        out_.emit(Code::jump, {}, {block.back().successors.back()});
      } else {
        for (const Instruction& instruction : block) write(instruction);
      }
    }
    return out_.finish();
  }

 private:
  using Label = Assembler::Label;
  using Case = std::pair<std::uint32_t, Label>;

  /// The way from the start of a variable to a part of it.
  struct Route {
    struct Index {
      Slot slot;
      std::uint32_t stride, count;
    };

    std::uint32_t offset = 0;
    /// Those that are not constant.
    std::vector<Index> indices;
    Type type = Type::none;
    /// A constant index is out of range, so the code has already trapped.
    bool is_impossible = false;
  };

  std::uint32_t size_of(Type type) const { return flat_.types[type].size; }

  /// Whether the first block only leaves the entry point of a monster that is not running, as the machine itself does.
  bool is_test_of_status(const Block& block) {
    const Instruction& test = block.front();
    return role_.is_entry_point && block.size() == 2 && test.op == Op::not_equal && block.back().op == Op::branch &&
           block.back().operands[0] == test.result && test.operands[1] == Operand::integer(SBL_RUNNING) &&
           slot_of(test.operands[0]) == Slot{Slot::self, offsetof(sbl_monster, status)};
  }

  /// Those that are passed by value, which are all scalars, lie at the start of the stack, a word each.
  void take_parameters() {
    for (LocalId id = 0; id < function_.parameter_count; ++id) {
      const Local& local = function_.locals[id];
      locals_[id] = local.storage == Local::Storage::reference ? out_.new_reference(size_of(local.type))
                                                               : out_.new_local(word_size);
    }
  }

  void take_arguments() {
    if (function_.parameter_count == 0) return;
    const Type last = function_.locals[function_.parameter_count - 1].type;
    const Slot block = out_.new_reference(role_.argument_offsets.back() + size_of(last));
    for (LocalId id = 0; id < function_.parameter_count; ++id) {
      const Local& local = function_.locals[id];
      const Slot argument = block + role_.argument_offsets[id];
      locals_[id] = local.storage == Local::Storage::reference ? argument : out_.new_local(word_size);
      if (locals_[id] != argument) copy(*locals_[id], argument, local.type);
    }
  }

  Slot slot_of(Operand operand) {
    if (operand.is_constant()) return {Slot::constants, file_.add_constant(operand)};
    if (!operand.is_local()) return {Slot::self, flat_.fields[operand.bits].offset};
    const Local& local = function_.locals[operand.bits];
    if (local.storage == Local::Storage::frame) return {Slot::frame, local.offset};
    if (local.storage == Local::Storage::monster) return {Slot::self, local.offset};
    if (!locals_[operand.bits]) locals_[operand.bits] = out_.new_local(size_of(local.type));
    return *locals_[operand.bits];
  }

  Slot number(std::uint32_t value) { return slot_of(Operand::integer(value)); }

  std::vector<Slot> slots_of(std::span<const Operand> operands, std::vector<Slot> slots = {}) {
    for (const Operand operand : operands) slots.push_back(slot_of(operand));
    return slots;
  }

  static bool is_in_header(Slot slot) { return slot.base == Slot::self && slot.offset < sizeof(sbl_monster); }

  void copy(Slot to, Slot from, Type type) {
    if (is_in_header(to)) return out_.emit(Code::set_header, {from}, {to.offset});
    if (flat_.types.is_aggregate(type)) return out_.emit(Code::copy_bytes, {out_.written(to), from}, {size_of(type)});
    out_.emit(operation_for(Op::copy, type), {out_.written(to), from});
  }

  void write(const Instruction& instruction) {
    if (instruction.op == Op::copy)
      return copy(slot_of(instruction.result), slot_of(instruction.operands[0]), instruction.result.type);
    if (!instruction.result.is_local()) return write(instruction, {});
    const Slot result = slot_of(instruction.result);
    if (!is_in_header(result)) return write(instruction, out_.written(result));
    const Slot draft = out_.new_local(word_size);
    write(instruction, draft);
    copy(result, draft, Type::integer);
  }

  void write(const Instruction& instruction, Slot result) {
    const std::vector<Operand>& operands = instruction.operands;
    if (is_pure(instruction.op))
      return out_.emit(operation_for(instruction.op, operands.back().type), slots_of(operands, {result}));
    switch (instruction.op) {
      case Op::zero: return out_.emit(Code::zero_bytes, {result}, {size_of(instruction.result.type)});
      case Op::load: return write_move(instruction.place, result, true);
      case Op::store: return write_move(instruction.place, slot_of(operands[0]), false);
      case Op::call: return write_call(instruction, result);
      case Op::call_extern: return write_extern_call(instruction, result);
      case Op::send: return write_send(instruction);
      case Op::find:
        return out_.emit(Code::find, slots_of(operands, {result}),
                         {file_.member_for(instruction.target), kind_key(flat_.types, operands[0].type)});
      case Op::spawn: return write_spawn(instruction, result);
      case Op::note:
      case Op::print: return write_values(instruction);
      case Op::jump: return out_.emit(Code::jump, {}, instruction.successors);
      case Op::branch: return out_.emit(Code::branch, slots_of(operands), instruction.successors);
      case Op::switch_: return write_switch(instruction);
      default: return role_.is_entry_point ? out_.emit(Code::finish, {}) : out_.emit(Code::return_, slots_of(operands));
    }
  }

  Route route_to(const Place& place) {
    Route route{.type = place.root.type};
    for (const Operand index : place.path) {
      const Type whole = std::exchange(route.type, flat_.types.part_type(route.type, index.bits));
      const std::uint32_t count = flat_.types.part_count(whole);
      if (!index.is_constant()) route.indices.push_back({slot_of(index), size_of(route.type), count});
      if (index.is_constant()) route.offset += flat_.types.part_offset(whole, index.bits);
      route.is_impossible = route.is_impossible || (index.is_constant() && index.bits >= count);
    }
    return route;
  }

  /// Computes the whole of the route's offset.
  Slot offset_of(const Route& route) {
    Slot sum = number(route.offset);
    for (const Route::Index& index : route.indices) {
      const Slot next = out_.new_local(word_size);
      out_.emit(Code::multiply, {next, index.slot, number(index.stride)});
      out_.emit(Code::add, {next, next, sum});
      sum = next;
    }
    return sum;
  }

  void write_move(const Place& place, Slot value, bool is_load) {
    Route route = route_to(place);
    const std::uint32_t size = size_of(route.type);
    if (route.is_impossible) return out_.emit(Code::fault, {});
    if (place.owner.type != Type::none) {
      route.offset += offset_from_key(flat_.fields[place.root.bits]);
      return out_.emit(is_load ? Code::load_member : Code::store_member,
                       {value, slot_of(place.owner), offset_of(route)}, {file_.member_for(place.root.bits), size});
    }
    if (route.indices.size() > 1) route = {0, {{offset_of(route), 1, size_of(place.root.type) - size + 1}}};
    const Slot first = slot_of(place.root) + route.offset;
    if (route.indices.empty()) return is_load ? copy(value, first, route.type) : copy(first, value, route.type);
    const auto [index, stride, count] = route.indices.front();
    if (is_load) return out_.emit(Code::load_element, {value, first, index}, {stride, count, size});
    out_.emit(Code::store_element, {out_.written(first), value, index}, {stride, count, size});
  }

  void write_call(const Instruction& call, Slot result) {
    const std::uint32_t routine = file_.routines[call.target];
    std::vector<Slot> slots{result};
    Slot next_value{Assembler::callee_stack};
    for (std::size_t i = 0; i < call.operands.size(); ++i) {
      const Slot argument = slot_of(call.operands[i]);
      if (is_by_reference(flat_, call, i)) {
        const bool is_written = file_.file.routines[routine].references[slots.size() - 1].is_writable;
        slots.push_back(is_written ? out_.written(argument) : argument);
      } else {
        copy(std::exchange(next_value, next_value + word_size), argument, call.operands[i].type);
      }
    }
    out_.emit(Code::call, std::move(slots), {routine, 0, call.frame_offset});
  }

  void write_extern_call(const Instruction& call, Slot result) {
    const std::uint32_t index = file_.extern_indices[call.target];
    const std::vector<bytecode::Passing> passings = passings_of(file_.file, file_.file.externs[index]);
    std::vector<Slot> slots = slots_of(call.operands);
    if (call.result.is_local()) slots.push_back(result);
    for (std::size_t i = 0; i < slots.size(); ++i) {
      if (passings.at(i).is_written()) out_.written(slots[i]);
    }
    out_.emit(Code::call_extern, std::move(slots), {index});
  }

  void write_send(const Instruction& send) {
    const Event& event = flat_.events[send.target];
    const Slot block = blocks_.contains(send.target) ? blocks_.at(send.target) : out_.new_local(event.size);
    blocks_.emplace(send.target, block);
    if (event.size != 0) out_.emit(Code::zero_bytes, {block}, {event.size});
    for (std::size_t i = 0; i < event.parameters.size(); ++i)
      copy(block + event.parameters[i].offset, slot_of(send.operands[i + 1]), event.parameters[i].type);
    out_.emit(Code::send, {slot_of(send.operands[0]), block}, {send.target});
  }

  void write_spawn(const Instruction& spawn, Slot result) {
    if (file_.spawned[spawn.target] == bytecode::absent) return out_.emit(Code::fault, {});
    std::vector<Slot> slots{result};
    std::vector<std::uint32_t> numbers{file_.spawned[spawn.target]};
    for (std::uint32_t i = 0; i < spawn.operands.size(); ++i) {
      if (spawn.operands[i].type == Type::none) continue;
      slots.push_back(slot_of(spawn.operands[i]));
      numbers.push_back(i);
    }
    out_.emit(Code::spawn, std::move(slots), std::move(numbers));
  }

  void write_values(const Instruction& instruction) {
    std::vector<std::uint32_t> numbers;
    numbers.reserve(instruction.operands.size() + 1);
    for (const Operand operand : instruction.operands) numbers.push_back(FileDeclarations::index_of(operand.type));
    if (instruction.op == Op::note) numbers.push_back(instruction.target);
    out_.emit(instruction.op == Op::note ? Code::note : Code::print, slots_of(instruction.operands),
              std::move(numbers));
  }

  void write_switch(const Instruction& instruction) {
    std::vector<Case> cases;
    for (std::size_t i = 1; i < instruction.operands.size(); ++i)
      cases.emplace_back(instruction.operands[i].bits, instruction.successors[i]);
    std::ranges::sort(cases);
    write_cases(slot_of(instruction.operands[0]), cases, instruction.successors[0]);
  }

  /// A table for cases that lie close together, and a binary search down to those.
  void write_cases(Slot value, std::span<const Case> cases, Label otherwise) {
    constexpr std::uint32_t most_entries_a_case = 4;
    const auto branch = [&](Code comparison, std::uint32_t constant, Label if_true, Label if_false) {
      const Slot holds = out_.new_local(1);
      out_.emit(comparison, {holds, value, number(constant)});
      out_.emit(Code::branch, {holds}, {if_true, if_false});
    };
    if (cases.empty()) return out_.emit(Code::jump, {}, {otherwise});
    const std::uint32_t first = cases.front().first, range = cases.back().first - first;
    if (cases.size() == 1) return branch(Code::equal, first, cases.front().second, otherwise);
    if (range / most_entries_a_case < cases.size()) {
      std::vector<Label> targets(range + 2, otherwise);
      for (const auto& [constant, label] : cases) targets[constant - first] = label;
      return out_.emit_table(value, first, targets);
    }
    const std::size_t middle = cases.size() / 2;
    const Label lower = out_.new_label(), upper = out_.new_label();
    branch(Code::less_unsigned, cases[middle].first, lower, upper);
    out_.place(lower);
    write_cases(value, cases.first(middle), otherwise);
    out_.place(upper);
    write_cases(value, cases.subspan(middle), otherwise);
  }

  FileWriter& file_;
  const Module& flat_;
  const Function& function_;
  const RoutineRole& role_;
  /// Each block's label is its id.
  Assembler out_;
  /// A local gets its slot on first use, since the optimiser leaves many unused.
  std::vector<std::optional<Slot>> locals_;
  /// Where each event's arguments are put together.
  std::map<EventId, Slot> blocks_;
};

}  // namespace

bytecode::Routine write_routine(FileWriter& out, const Function& function, const RoutineRole& role) {
  return RoutineWriter(out, function, role).write();
}

}  // namespace gfc::ir
