#include "ir/machine.h"

namespace gfc::ir {

Machine::Machine(const Image& image, const Monster& monster, FunctionId entry, void* host)
    : image_(image),
      types_(image.flat.types),
      entry_(entry),
      frame_offset_(monster.frame_offset),
      host_(host),
      stack_(std::make_unique_for_overwrite<std::byte[]>(image.routines[entry].deepest)) {}

void Machine::run(void* self, const std::vector<const void*>& arguments) {
  Activation& entry = active_.emplace_back(Activation{{}, entry_, nullptr});
  entry.call.bases[Image::stack] = stack_.get();
  entry.call.bases[Image::self] = static_cast<std::byte*>(self);
  entry.call.bases[Image::frame] = static_cast<std::byte*>(self) + frame_offset_;
  // The verifier lets nothing write to a constant.
  entry.call.bases[Image::constants] = const_cast<std::byte*>(image_.constant_bytes.data());
  for (LocalId i = 0; i < arguments.size(); ++i) pass(entry, i, static_cast<const std::byte*>(arguments[i]));
  for (const Step* step = image_.routines[entry_].steps.data(); step != nullptr; step = execute(*step)) {
    for (const Image::Call& call = active_.back().call; step->run != nullptr;) step = step->run(*step, call);
  }
}

void Machine::pass(Activation& callee, LocalId parameter, const std::byte* argument) const {
  const Local& local = image_.flat.functions[callee.function].locals[parameter];
  const Image::Slot slot = image_.routines[callee.function].locals[parameter];
  if (local.storage != Local::Storage::reference) return copy(callee.call[slot], argument, local.type);
  std::memcpy(slot.base == Image::stack ? callee.call[slot] : static_cast<void*>(&callee.call.bases[slot.base]),
              static_cast<const void*>(&argument), sizeof argument);
}

const Machine::Step* Machine::enter(const Step& step) {
  const Instruction& call = *step.instruction;
  Activation callee{active_.back().call, call.target, &step};
  callee.call.bases[Image::stack] += image_.routines[active_.back().function].size;
  callee.call.bases[Image::frame] += call.frame_offset;
  for (LocalId i = 0; i < call.operands.size(); ++i) pass(callee, i, operand_of(step, i));
  active_.push_back(callee);
  return image_.routines[call.target].steps.data();
}

const Machine::Step* Machine::leave(const Step& step) {
  const std::uint32_t outcome = load_scalar(active_.back().call[step.first_operands[0]], Type::integer);
  const Step* call = active_.back().called_from;
  active_.pop_back();
  if (call == nullptr) return nullptr;
  store_scalar(active_.back().call[call->result], Type::integer, outcome);
  return call + 1;
}

const Machine::Step* Machine::execute(const Step& step) {
  const Instruction& instruction = *step.instruction;
  switch (instruction.op) {
    case Op::call: return enter(step);
    case Op::return_: return leave(step);
    case Op::copy: copy(result_of(step), operand_of(step, 0), instruction.result.type); break;
    case Op::zero: std::memset(result_of(step), 0, types_[instruction.result.type].size); break;
    case Op::load: copy(result_of(step), place_of(step), instruction.result.type); break;
    case Op::store: copy(place_of(step), operand_of(step, 0), instruction.operands[0].type); break;
    case Op::call_extern: call_extern(step); break;
    case Op::send: send(step); break;
    default: report(step);
  }
  return &step + 1;
}

std::byte* Machine::address_of(const Operand& operand, Image::Slot slot) const {
  std::byte* address = active_.back().call[slot];
  if (!operand.is_local() || !Image::is_indirect(image_.flat.functions[active_.back().function], operand.bits))
    return address;
  void* referent = nullptr;
  std::memcpy(static_cast<void*>(&referent), address, sizeof(void*));
  return static_cast<std::byte*>(referent);
}

std::byte* Machine::place_of(const Step& step) const {
  const Place& place = step.instruction->place;
  const Image::Slot* slot = &step.operands[step.instruction->operands.size()];
  const auto next_word = [&] { return load_scalar(active_.back().call[*++slot], Type::integer); };
  std::byte* address = address_of(place.root, *slot);
  if (place.owner.type == Type::none) {
    ++slot;
  } else {
    address = static_cast<std::byte*>(image_.locate(host_, self(), next_word())) + (address - self());
  }
  Type type = place.root.type;
  for (std::size_t i = 0; i < place.path.size(); ++i) {
    type = types_[type].element;
    address += std::size_t{next_word()} * types_[type].size;
  }
  return address;
}

void Machine::copy(std::byte* to, const std::byte* from, Type type) const {
  if (!types_.is_aggregate(type)) return store_scalar(to, type, load_scalar(from, type));
  std::memmove(to, from, types_[type].size);
}

void Machine::call_extern(const Step& step) {
  const Instruction& call = *step.instruction;
  const auto add_pointer = [&](const void* pointer) {
    arguments_.push_back(static_cast<void*>(&pointers_.emplace_back(pointer)));
  };
  arguments_.clear();
  pointers_.clear();
  pointers_.reserve(call.operands.size() + 3);
  add_pointer(host_);
  add_pointer(self());
  for (std::size_t i = 0; i < call.operands.size(); ++i) {
    const Type type = call.operands[i].type;
    if (type == Type::text) {
      add_pointer(types_[type].names[load_scalar(operand_of(step, i), type)].c_str());
    } else {
      types_.is_aggregate(type) ? add_pointer(operand_of(step, i)) : arguments_.push_back(operand_of(step, i));
    }
  }
  const bool is_by_reference = types_.is_aggregate(call.result.type);
  if (is_by_reference) add_pointer(std::memset(result_of(step), 0, types_[call.result.type].size));
  const std::uint32_t bits = image_.externs.at(call.target).call(arguments_.data());
  if (call.result.is_local() && !is_by_reference) store_scalar(result_of(step), call.result.type, bits);
}

void Machine::send(const Step& step) const {
  const EventId id = step.instruction->target;
  const Event& event = image_.flat.events[id];
  std::vector<std::byte> block(event.size + 1);
  for (std::size_t i = 0; i < event.parameters.size(); ++i)
    copy(&block[event.parameters[i].offset], operand_of(step, i + 1), event.parameters[i].type);
  image_.send(host_, self(), load_scalar(operand_of(step, 0), Type::entity), &image_.descriptors.event(id),
              block.data());
}

void Machine::report(const Step& step) const {
  const Instruction& instruction = *step.instruction;
  const auto count = static_cast<std::uint32_t>(instruction.operands.size());
  std::vector<sbl_value> values(count + 1);
  for (std::uint32_t i = 0; i < count; ++i)
    values[i] = {&image_.descriptors.of(instruction.operands[i].type), operand_of(step, i)};
  if (instruction.op == Op::print) return image_.print(host_, self(), values.data(), count);
  image_.note(host_, self(), instruction.target, values.data(), count);
}

}  // namespace gfc::ir
