#include "backends/interpreter/machine.h"

#include <utility>

#include "ir/abi/keys.h"

namespace gfc::ir {

Machine::Machine(const Image& image, const Monster& monster, FunctionId entry, void* host)
    : image_(image), types_(image.flat.types), frame_offset_(monster.frame_offset), host_(host), active_{{}, entry} {
  if (const std::size_t size = image.routines[entry].deepest; size > small_stack_.size())
    large_stack_ = std::make_unique_for_overwrite<std::byte[]>(size);
  active_.bases.of[Slot::stack] = large_stack_ ? large_stack_.get() : small_stack_.data();
  // The verifier lets nothing write to a constant.
  active_.bases.of[Slot::constants] = const_cast<std::byte*>(image_.constant_bytes.data());
}

void Machine::give(const std::vector<const void*>& arguments) {
  for (LocalId i = 0; i < arguments.size(); ++i) pass(active_, i, static_cast<const std::byte*>(arguments[i]));
}

void Machine::run(void* monsters, std::size_t count, std::size_t size) {
  const Step* const first = image_.routines[active_.function].steps.data();
  for (auto* self = static_cast<std::byte*>(monsters); count > 0; --count, self += size) {
    active_.bases.of[Slot::self] = self;
    active_.bases.of[Slot::frame] = self + frame_offset_;
    for (const Step* step = first; (step = step->run(step, active_.bases)) != nullptr;) {
      if (step->run == steps::ask_machine) step = execute(*step);
    }
  }
}

void Machine::pass(Activation& callee, LocalId parameter, const std::byte* argument) const {
  const Local& local = image_.flat.functions[callee.function].locals[parameter];
  const Slot slot = image_.routines[callee.function].locals[parameter];
  if (local.storage != Local::Storage::reference) return copy(callee.bases[slot], argument, local.type);
  std::memcpy(slot.base == Slot::stack ? callee.bases[slot] : static_cast<void*>(&callee.bases.of[slot.base]),
              static_cast<const void*>(&argument), sizeof argument);
}

const Step* Machine::enter(const Step& step) {
  const Instruction& call = *step.detail->instruction;
  Activation callee{active_.bases, call.target, &step};
  callee.bases.of[Slot::stack] += image_.routines[active_.function].size;
  callee.bases.of[Slot::frame] += call.frame_offset;
  for (LocalId i = 0; i < call.operands.size(); ++i) pass(callee, i, operand_of(step, i));
  callers_.push_back(std::exchange(active_, callee));
  return image_.routines[call.target].steps.data();
}

const Step* Machine::leave(const Step& step) {
  const std::uint32_t outcome = load_scalar(active_.bases[step.first], Type::integer);
  const Step* call = std::exchange(active_, callers_.back()).called_from;
  callers_.pop_back();
  store_scalar(active_.bases[call->result], Type::integer, outcome);
  return call + 1;
}

const Step* Machine::execute(const Step& step) {
  const Instruction& instruction = *step.detail->instruction;
  switch (instruction.op) {
    case Op::call: return enter(step);
    case Op::return_: return leave(step);
    case Op::copy: copy(result_of(step), operand_of(step, 0), instruction.result.type); break;
    case Op::zero: std::memset(result_of(step), 0, types_[instruction.result.type].size); break;
    case Op::load: copy(result_of(step), place_of(step), instruction.result.type); break;
    case Op::store: copy(place_of(step), operand_of(step, 0), instruction.operands[0].type); break;
    case Op::call_extern: call_extern(step); break;
    case Op::send: send(step); break;
    case Op::find: find(step); break;
    default: pass_values(step);
  }
  return &step + 1;
}

std::byte* Machine::address_of(const Operand& operand, Slot slot) const {
  std::byte* address = active_.bases[slot];
  if (!operand.is_local() || !Image::is_indirect(image_.flat.functions[active_.function], operand.bits)) return address;
  void* referent = nullptr;
  std::memcpy(static_cast<void*>(&referent), address, sizeof(void*));
  return static_cast<std::byte*>(referent);
}

std::byte* Machine::place_of(const Step& step) const {
  const Place& place = step.detail->instruction->place;
  const Slot* slot = &step.detail->operands[step.detail->instruction->operands.size()];
  const auto next_word = [&] { return load_scalar(active_.bases[*++slot], Type::integer); };
  std::byte* address = address_of(place.root, *slot);
  if (place.owner.type == Type::none) {
    ++slot;
  } else {
    address = find(next_word(), 0, place.root.bits) + offset_from_key(image_.flat.fields[place.root.bits]);
  }
  Type type = place.root.type;
  for (const Operand& index : place.path) {
    address += types_.part_offset(type, next_word());
    type = types_.part_type(type, index.bits);
  }
  return address;
}

void Machine::copy(std::byte* to, const std::byte* from, Type type) const {
  if (!types_.is_aggregate(type)) return store_scalar(to, type, load_scalar(from, type));
  std::memmove(to, from, types_[type].size);
}

void Machine::call_extern(const Step& step) {
  const Instruction& call = *step.detail->instruction;
  if (arguments_.size() < call.operands.size() + 3) {
    arguments_.resize(call.operands.size() + 3);
    addresses_of_arguments_.clear();
    for (Argument& argument : arguments_) addresses_of_arguments_.push_back(&argument);
  }
  Argument* next = arguments_.data();
  (next++)->pointer = host_;
  (next++)->pointer = self();
  for (std::size_t i = 0; i < call.operands.size(); ++i, ++next) {
    const Type type = call.operands[i].type;
    const std::byte* value = operand_of(step, i);
    if (type == Type::text) {
      next->pointer = types_[type].names[load_scalar(value, type)].c_str();
    } else if (types_.is_aggregate(type)) {
      next->pointer = value;
    } else {
      copy(next->scalar.data(), value, type);
    }
  }
  const bool is_by_reference = types_.is_aggregate(call.result.type);
  if (is_by_reference) next->pointer = std::memset(result_of(step), 0, types_[call.result.type].size);
  const std::uint32_t bits = step.detail->callee->call(addresses_of_arguments_.data());
  if (call.result.is_local() && !is_by_reference) store_scalar(result_of(step), call.result.type, bits);
}

void Machine::send(const Step& step) const {
  const EventId id = step.detail->instruction->target;
  const Event& event = image_.flat.events[id];
  std::vector<std::byte> block(event.size + 1);
  for (std::size_t i = 0; i < event.parameters.size(); ++i)
    copy(&block[event.parameters[i].offset], operand_of(step, i + 1), event.parameters[i].type);
  image_.send(host_, self(), load_scalar(operand_of(step, 0), Type::entity), &image_.descriptors.event(id),
              block.data());
}

std::byte* Machine::find(sbl_entity entity, std::uint32_t kind, FieldId field) const {
  return static_cast<std::byte*>(image_.find(host_, self(), entity, kind, image_.flat.fields[field].key));
}

void Machine::find(const Step& step) const {
  const Instruction& instruction = *step.detail->instruction;
  const std::byte* found = find(load_scalar(operand_of(step, 0), Type::entity),
                                kind_key(types_, instruction.operands[0].type), instruction.target);
  store_scalar(result_of(step), Type::boolean, found != nullptr ? 1 : 0);
}

void Machine::pass_values(const Step& step) const {
  const Instruction& instruction = *step.detail->instruction;
  const auto count = static_cast<std::uint32_t>(instruction.operands.size());
  std::vector<sbl_value> values(count + 1);
  for (std::uint32_t i = 0; i < count; ++i) {
    const Type type = instruction.operands[i].type;
    if (type != Type::none) values[i] = {&image_.descriptors.of(type), operand_of(step, i)};
  }
  if (instruction.op == Op::spawn) {
    const sbl_entity entity = image_.spawn(host_, self(), image_.spawned_kinds[instruction.target], values.data());
    return store_scalar(result_of(step), Type::entity, entity);
  }
  if (instruction.op == Op::print) return image_.print(host_, self(), values.data(), count);
  image_.note(host_, self(), instruction.target, values.data(), count);
}

}  // namespace gfc::ir
