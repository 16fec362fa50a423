// The instructions that call the host. Whatever the code has put in its slots, the host gets only pointers that are
// aligned and values that are in range.

#include <algorithm>
#include <utility>

#include <gfc/sbl_values.h>

#include "machine.h"

namespace gfc::runtime::bytecode {
namespace {

bool check_value(std::uint32_t index, const std::byte* value, Machine& machine) {
  const ValueType& type = machine.image.file.types[index];
  if (!is_aligned(value, type.alignment)) return machine.fault();
  return !type.has_range || (machine.burn(type.part_count / price::parts_checked_per_unit) &&
                             (sbl::is_in_range({&machine.image.descriptors.types[index], value}) || machine.fault()));
}

/// Pays for the text of a value, before any of that is made.
bool pay_for_printing(sbl_value value, Machine& machine) {
  const sbl_value_type& type = *value.type;
  if (type.kind == SBL_STRUCT) {
    for (std::uint32_t i = 0; i < type.count; ++i) {
      if (!machine.burn(std::strlen(type.fields[i].name)) || !pay_for_printing(sbl::field_of(value, i), machine))
        return false;
    }
    return machine.burn(std::strlen(type.name));
  }
  for (std::uint32_t i = 0, length = sbl::length_of(value); i < length; ++i) {
    if (!pay_for_printing(sbl::element_of(value, i), machine)) return false;
  }
  const bool has_name = type.names != nullptr && sbl::read<std::uint32_t>(value) < type.count;
  return machine.burn((type.element != nullptr ? 1 : price::printed_value) +
                      (has_name ? std::strlen(type.names[sbl::read<std::uint32_t>(value)]) : 0));
}

/// Sets the scratch's values to the instruction's slots, whose types are its numbers.
std::span<sbl_value> gather_values(const Instruction& instruction, const Base* bases, Machine& machine) {
  const std::span values(machine.scratch.values.data(), instruction.slots.size());
  for (std::size_t i = 0; i < values.size(); ++i)
    values[i] = {&machine.image.descriptors.types[instruction.numbers[i]], address_of(bases, instruction.slots[i])};
  return values;
}

/// A text that takes the place of a value which the game could not safely print. Honest code has one such: an heir's
/// own state, read through an ancestor's handle.
struct StandIn {
  std::string text;
  const char* name;
  sbl_value_type type;
  sbl_text index;
};

/// Tells the recorder, if there is one, of a call to the game that is made while this exists.
class LoggedCall {
 public:
  explicit LoggedCall(Machine& machine) : machine_(machine), is_logged_(machine.image.log != nullptr) {
    if (is_logged_) begin();
  }

  void answer(std::uint32_t word = 0, std::uint32_t type = absent, const void* value = nullptr) const {
    if (is_logged_) end(word, type, value);
  }

 private:
  const std::byte* extern_variables() const {
    return reinterpret_cast<const std::byte*>(machine_.self) + sizeof(sbl::Header);
  }

  [[gnu::noinline]] void begin() {
    entity_ = machine_.self->entity;
    machine_.scratch.before.assign(extern_variables(), extern_variables() + machine_.image.extern_bytes);
  }

  [[gnu::noinline]] void end(std::uint32_t word, std::uint32_t type, const void* value) const {
    const std::vector<std::byte>& before = machine_.scratch.before;
    const bool has_changed =
        machine_.self->entity != entity_ || !std::equal(before.begin(), before.end(), extern_variables());
    machine_.image.log(machine_.self, has_changed, word,
                       type != absent ? &machine_.image.descriptors.types[type] : nullptr, value);
  }

  Machine& machine_;
  bool is_logged_;
  sbl_entity entity_ = 0;
};

}  // namespace

bool find_member(const Step& step, const Base* bases, Machine& machine) {
  if (!machine.burn(price::member)) return false;
  const std::uint32_t key = machine.image.file.members[step.numbers[0]].key;
  const void* found =
      machine.image.host.find(machine.host, machine.self, word_at(bases, step.slots[1]), step.numbers[1], key);
  sbl::poke(address_of(bases, step.slots[0]), found != nullptr);
  return true;
}

bool move_member(const Step& step, const Base* bases, Machine& machine) {
  const Member member = machine.image.file.members[step.numbers[0]];
  const std::uint32_t size = step.numbers[1], offset = word_at(bases, step.slots[2]);
  if (!machine.burn(price::member + size / bytes_per_unit)) return false;
  auto* const found = static_cast<std::byte*>(
      machine.image.host.find(machine.host, machine.self, word_at(bases, step.slots[1]), 0, member.key));
  const bool is_load = step.instruction->op == Op::load_member;
  if (found == nullptr || std::uint64_t{offset} + size > member.size ||
      (member.key == 0 && !is_load && !machine.image.host.is_trusting))
    return machine.fault();
  std::byte* const own = address_of(bases, step.slots[0]);
  is_load ? std::memmove(own, found + offset, size) : std::memmove(found + offset, own, size);
  return true;
}

bool call_extern(const Step& step, const Base* bases, Machine& machine) {
  using enum Passing::Way;
  const ExternPlan& plan = *step.plan;
  const std::vector<Passing>& passings = plan.passings;
  Scratch& scratch = machine.scratch;
  if (!machine.burn(plan.price)) return false;
  if (scratch.copies.size() < plan.copied_bytes)
    scratch.copies = std::vector<std::byte>(static_cast<std::size_t>(plan.copied_bytes));
  std::byte* copy = scratch.copies.data();
  std::byte *place = nullptr, *written = nullptr;
  std::uint32_t written_type = absent;
  for (std::size_t i = 0; i < passings.size(); ++i) {
    const auto [way, size, type] = passings[i];
    sbl_argument& argument = scratch.arguments[i];
    place = address_of(bases, step.instruction->slots[i]);
    if (way == word || way >= word_result) {
      argument.entity = way == word ? sbl::peek(place) : 0;
    } else if (way == boolean) {
      argument.boolean = *place != std::byte{};
    } else if (way == member || way == text) {
      const sbl_value_type& names = machine.image.descriptors.types[type];
      argument.entity = sbl::peek(place);
      if (argument.entity >= names.count) return machine.fault();
      if (way == text) argument.text = names.names[sbl::peek(place)];
    } else if (way == checked_copy) {
      argument.pointer = std::memcpy(std::exchange(copy, copy + size), place, size);
      if (!check_value(type, static_cast<const std::byte*>(argument.pointer), machine)) return false;
    } else {
      if (!is_aligned(place, way == record ? alignof(sbl_call) : machine.image.file.types[type].alignment))
        return machine.fault();
      argument.pointer = place;
      if (way != output) continue;
      written = static_cast<std::byte*>(std::memset(place, 0, size));
      written_type = type;
    }
  }

  sbl_argument result;
  std::memset(&result, 0, sizeof result);
  const LoggedCall logged(machine);
  plan.callee.call(plan.callee.context, machine.host, machine.self, scratch.arguments.data(), &result);
  const Passing::Way last = passings.empty() ? word : passings.back().way;
  const auto* bytes = reinterpret_cast<const std::byte*>(&result);
  const std::uint32_t answer = last == word_result                            ? sbl::peek(bytes)
                               : last == bool_result && *bytes != std::byte{} ? 1
                                                                              : 0;
  logged.answer(answer, written_type, written);
  if (last >= word_result) last == word_result ? sbl::poke(place, answer) : sbl::poke(place, answer != 0);
  return true;
}

bool send_event(const Step& step, const Base* bases, Machine& machine) {
  const Event& event = machine.image.file.events[step.numbers[0]];
  const std::byte* block = address_of(bases, step.slots[1]);
  if (!machine.burn(price::send + machine.image.price_of_names + event.size / bytes_per_unit + event.parameters.size()))
    return false;
  for (const Variable& parameter : event.parameters) {
    if (!check_value(parameter.type, block + parameter.offset, machine)) return false;
  }
  const LoggedCall logged(machine);
  machine.image.host.send(machine.host, machine.self, word_at(bases, step.slots[0]),
                          &machine.image.descriptors.events[step.numbers[0]], block);
  logged.answer();
  return true;
}

bool spawn_monster(const Step& step, const Base* bases, Machine& machine) {
  const Instruction& instruction = *step.instruction;
  const Kind& kind = machine.image.file.kinds[step.numbers[0]];
  const sbl_type& type = machine.image.descriptors.kinds[step.numbers[0]];
  if (!machine.burn(price::spawn + machine.image.price_of_names + kind.parameters.size() + instruction.slots.size()))
    return false;
  sbl_value* const values = machine.scratch.values.data();
  std::fill_n(values, kind.parameters.size(), sbl_value{});
  for (std::size_t i = 1; i < instruction.slots.size(); ++i) {
    const std::uint32_t parameter = instruction.numbers[i];
    const std::byte* value = address_of(bases, instruction.slots[i]);
    if (!machine.burn(type.parameters[parameter].type->size / bytes_per_unit) ||
        !check_value(kind.parameters[parameter].variable.type, value, machine))
      return false;
    values[parameter] = {type.parameters[parameter].type, value};
  }
  fuel_of_last_start() = 0;
  const LoggedCall logged(machine);
  const sbl_entity spawned = machine.image.host.spawn(machine.host, machine.self, &type, values);
  logged.answer(spawned);
  sbl::poke(address_of(bases, step.slots[0]), spawned);
  return machine.burn(std::max<std::int64_t>(fuel_of_last_start() - price::free_start - kind.size, 0));
}

bool print_values(const Step& step, const Base* bases, Machine& machine) {
  const std::span<sbl_value> values = gather_values(*step.instruction, bases, machine);
  if (!machine.burn(price::print + machine.image.price_of_names)) return false;
  std::vector<StandIn> stand_ins;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::uint32_t alignment = machine.image.file.types[step.instruction->numbers[i]].alignment;
    if (!is_aligned(static_cast<const std::byte*>(values[i].data), alignment)) return machine.fault();
    if (!pay_for_printing(values[i], machine)) return false;
    if (sbl::is_in_range(values[i])) continue;
    if (stand_ins.empty()) stand_ins = std::vector<StandIn>(values.size());
    StandIn& stand_in = stand_ins[i];
    stand_in.text = sbl::to_text(values[i]);
    stand_in.name = stand_in.text.c_str();
    stand_in.type = {.kind = SBL_TEXT, .size = sizeof(sbl_text), .count = 1, .names = &stand_in.name};
    values[i] = {&stand_in.type, &stand_in.index};
  }
  const LoggedCall logged(machine);
  machine.image.host.print(machine.host, machine.self, values.data(), static_cast<std::uint32_t>(values.size()));
  logged.answer();
  return true;
}

bool note_values(const Step& step, const Base* bases, Machine& machine) {
  if (machine.image.host.note == nullptr) return true;
  const std::span<sbl_value> values = gather_values(*step.instruction, bases, machine);
  machine.image.host.note(machine.host, machine.self, step.instruction->numbers.back(), values.data(),
                          static_cast<std::uint32_t>(values.size()));
  return true;
}

}  // namespace gfc::runtime::bytecode
