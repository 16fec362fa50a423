// Every slot has a fixed offset and size, and no routine recurses. So one pass, callees first, finds how far each
// routine can reach from each base, whatever path it takes.

#include <algorithm>
#include <numeric>

#include <gfc/detail/interface.h>
#include <gfc/detail/stack_reads.h>

#include "verifier.h"

namespace gfc::runtime::bytecode {
namespace {

constexpr std::uint64_t word_bytes = sizeof(std::uint32_t);
/// Reads are counted for no more of the stack than this, so that a short routine is quick to load whatever its stack.
constexpr std::uint64_t words_for_an_instruction = 32;

void raise(std::uint64_t& need, std::uint64_t least) { need = std::max(need, least); }

class RoutineChecker {
 public:
  /// If it is given `read_counts`, it adds 1 there at the first word of each read of the stack, and takes 1 off after
  /// the last.
  RoutineChecker(const File& file, const Routine& routine, Routine::Needs& needs,
                 std::span<std::uint32_t> read_counts = {})
      : file_(file), routine_(routine), needs_(needs), read_counts_(read_counts) {}

  /// The index of the first instruction that breaks a rule, or `absent`.
  std::uint32_t first_unsound() {
    needs_.bases = routine_.base_count();
    std::uint32_t straight = 0;
    for (std::uint32_t i = 0; i < routine_.code.size(); ++i) {
      const Instruction& instruction = routine_.code[i];
      slots_ = instruction.slots;
      numbers_ = instruction.numbers;
      straight = is_terminator(instruction.op) ? 0 : straight + 1;
      if (straight > longest_straight_run || !is_sound(instruction.op, i) || !slots_.empty()) return i;
      if (is_for_host(instruction.op)) raise(needs_.host_slots, instruction.slots.size() + 1);
    }
    return straight == 0 && !routine_.code.empty() ? absent : static_cast<std::uint32_t>(routine_.code.size());
  }

 private:
  void count_read(std::uint64_t start, std::uint64_t end) {
    const std::uint64_t first = start / word_bytes, beyond = (end + word_bytes - 1) / word_bytes;
    if (first < read_counts_.size()) ++read_counts_[static_cast<std::size_t>(first)];
    if (beyond < read_counts_.size()) --read_counts_[static_cast<std::size_t>(beyond)];
  }

  /// Takes the instruction's next slot.
  bool uses(std::uint64_t size, bool is_written, bool may_be_read = true) {
    if (slots_.empty()) return false;
    const Slot slot = slots_.front();
    slots_ = slots_.subspan(1);
    const std::uint64_t end = slot.offset + size;
    if (size > largest_region) return false;
    if (slot.base == Slot::stack && may_be_read) count_read(slot.offset, end);
    if (slot.base == Slot::constants) return !is_written && end <= file_.constants_size;
    if (slot.base < Slot::constants) {
      raise(slot.base == Slot::stack ? needs_.stack : slot.base == Slot::frame ? needs_.frame : needs_.self, end);
      return !is_written || slot.base != Slot::self || slot.offset >= sizeof(sbl_monster);
    }
    if (slot.base - Slot::first_reference >= routine_.references.size()) return false;
    const Routine::Reference reference = routine_.references[slot.base - Slot::first_reference];
    return end <= reference.size && (reference.is_writable || !is_written);
  }
  bool reads(std::uint64_t size) { return uses(size, false); }
  bool writes(std::uint64_t size) { return uses(size, true, false); }
  bool reads_value(std::uint32_t type) { return type < file_.types.size() && reads(file_.types[type].size); }
  bool has_numbers(std::size_t count) const { return numbers_.size() == count; }

  bool are_targets(std::size_t count) const {
    return has_numbers(count) && std::ranges::all_of(numbers_, [&](auto to) { return to < routine_.code.size(); });
  }

  bool is_sound(Op op, std::uint32_t index) {
    if (is_computation(op)) {
      const std::uint64_t size = takes_bools(op) ? 1 : word_bytes;
      return has_numbers(0) && writes(gives_bool(op) ? 1 : word_bytes) && reads(size) && (is_unary(op) || reads(size));
    }
    if (is_for_host(op)) return is_sound_for_host(op);
    const std::uint64_t selected = op == Op::select ? word_bytes : 1;
    switch (op) {
      case Op::select:
      case Op::select_bool: return has_numbers(0) && writes(selected) && reads(1) && reads(selected) && reads(selected);
      case Op::copy_bytes: return has_numbers(1) && writes(numbers_[0]) && reads(numbers_[0]);
      case Op::zero_bytes: return has_numbers(1) && writes(numbers_[0]);
      case Op::load_element:
      case Op::store_element: {
        if (!has_numbers(3) || numbers_[1] == 0) return false;
        const std::uint64_t size = numbers_[2], all = std::uint64_t{numbers_[0]} * (numbers_[1] - 1) + size;
        return (op == Op::load_element ? writes(size) && reads(all) : writes(all) && reads(size)) && reads(word_bytes);
      }
      case Op::set_header:
        return has_numbers(1) && numbers_[0] < sizeof(sbl_monster) && numbers_[0] % word_bytes == 0 &&
               reads(word_bytes);
      case Op::call: return has_numbers(3) && is_sound_call(numbers_[0], numbers_[1], numbers_[2]);
      case Op::jump: return are_targets(1);
      case Op::branch: return are_targets(2) && reads(1);
      case Op::jump_table: {
        const std::span after = std::span(routine_.code).subspan(index + 1);
        return has_numbers(2) && reads(word_bytes) && numbers_[1] < after.size() &&
               std::ranges::all_of(after.first(numbers_[1] + 1), [](const auto& each) { return each.op == Op::jump; });
      }
      case Op::return_: needs_.has_caller = true; return has_numbers(0) && reads(word_bytes);
      default: return has_numbers(0);
    }
  }

  bool is_sound_call(std::uint32_t index, std::uint32_t stack_offset, std::uint32_t frame_offset) {
    if (index >= static_cast<std::size_t>(&routine_ - file_.routines.data())) return false;
    const Routine& callee = file_.routines[index];
    raise(needs_.stack, stack_offset + callee.needs.stack);
    count_read(stack_offset, stack_offset + callee.needs.stack);
    raise(needs_.frame, frame_offset + callee.needs.frame);
    raise(needs_.self, callee.needs.self);
    raise(needs_.bases, routine_.base_count() + callee.needs.bases);
    raise(needs_.host_slots, callee.needs.host_slots);
    return writes(word_bytes) && std::ranges::all_of(callee.references, [&](Routine::Reference reference) {
             return uses(reference.size, reference.is_writable);
           });
  }

  bool is_sound_for_host(Op op) {
    const auto names_one_of = [&](const auto& all, std::size_t count) {
      return has_numbers(count) && count > 0 && numbers_[0] < all.size();
    };
    const auto reads_all = [&](std::span<const std::uint32_t> types) {
      return std::ranges::all_of(types, [&](std::uint32_t type) { return reads_value(type); });
    };
    switch (op) {
      case Op::find: return names_one_of(file_.members, 2) && writes(1) && reads(word_bytes);
      case Op::load_member:
      case Op::store_member:
        return names_one_of(file_.members, 2) && uses(numbers_[1], op == Op::load_member) && reads(word_bytes) &&
               reads(word_bytes);
      case Op::call_extern:
        return names_one_of(file_.externs, 1) &&
               std::ranges::all_of(passings_of(file_, file_.externs[numbers_[0]]),
                                   [&](const Passing& each) { return uses(each.size, each.is_written()); });
      case Op::send: return names_one_of(file_.events, 1) && reads(word_bytes) && reads(file_.events[numbers_[0]].size);
      case Op::spawn: {
        if (!names_one_of(file_.kinds, numbers_.size()) || !writes(word_bytes)) return false;
        const std::vector<Parameter>& parameters = file_.kinds[numbers_[0]].parameters;
        raise(needs_.host_slots, parameters.size());
        return std::ranges::all_of(numbers_.subspan(1), [&](std::uint32_t index) {
          return index < parameters.size() && reads_value(parameters[index].variable.type);
        });
      }
      case Op::note: return !numbers_.empty() && reads_all(numbers_.first(numbers_.size() - 1));
      default: return reads_all(numbers_);
    }
  }

  const File& file_;
  const Routine& routine_;
  Routine::Needs& needs_;
  std::span<std::uint32_t> read_counts_;
  /// Of the instruction in hand: the slots that are yet to be checked, and all its numbers.
  std::span<const Slot> slots_;
  std::span<const std::uint32_t> numbers_;
};

bool is_sound_entry(const File& file, const Kind& kind, std::size_t entry) {
  if (kind.entries[entry] >= file.routines.size()) return false;
  const Routine& routine = file.routines[kind.entries[entry]];
  const Routine::Needs& needs = routine.needs;
  const std::uint64_t arguments = entry >= SBL_ENTRY_EVENT   ? file.events[entry - SBL_ENTRY_EVENT].size
                                  : entry == SBL_ENTRY_START ? 2 * word_bytes
                                                             : 0;
  const std::vector<Routine::Reference>& references = routine.references;
  return (references.empty() ||
          (references.size() == 1 && !references[0].is_writable && references[0].size <= arguments)) &&
         !needs.has_caller && needs.stack <= largest_region && needs.self <= kind.size &&
         kind.frame + needs.frame <= kind.size && (entry != SBL_ENTRY_START || needs.host_slots == 0);
}

bool has_sound_entries(const File& file, const Kind& kind) {
  if (kind.entries.size() != SBL_ENTRY_EVENT + file.events.size()) return false;
  for (std::size_t entry = 0; entry < kind.entries.size(); ++entry) {
    if (!is_sound_entry(file, kind, entry)) return false;
  }
  return true;
}

}  // namespace

std::string unsound_code_in(File& file) {
  for (std::size_t i = 0; i < file.routines.size(); ++i) {
    const std::uint32_t instruction = RoutineChecker(file, file.routines[i], file.routines[i].needs).first_unsound();
    if (instruction != absent) return "instruction " + std::to_string(instruction) + " of routine " + std::to_string(i);
  }
  for (const Kind& kind : file.kinds) {
    if (!has_sound_entries(file, kind)) return "the entry points of `" + kind.name + '`';
  }
  return "";
}

StackReads::StackReads(const File& file, const Routine& routine)
    : counts_(static_cast<std::size_t>(std::min<std::uint64_t>(routine.needs.stack / word_bytes + 1,
                                                               words_for_an_instruction * routine.code.size()))) {
  Routine::Needs needs;
  RoutineChecker(file, routine, needs, counts_).first_unsound();
  std::partial_sum(counts_.begin(), counts_.end(), counts_.begin());
}

std::uint32_t StackReads::count(Slot slot) const {
  const bool is_known =
      slot.base == Slot::stack && slot.offset % word_bytes == 0 && slot.offset / word_bytes < counts_.size();
  return is_known ? counts_[slot.offset / word_bytes] : UINT32_MAX;
}

}  // namespace gfc::runtime::bytecode
