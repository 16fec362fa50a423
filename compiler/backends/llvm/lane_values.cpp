#include "backends/llvm/lane_values.h"

#include "backends/llvm/operations.h"
#include "ir/optimise/passes.h"

namespace gfc::codegen {

using ir::Op;
using ir::Operand;
using ir::Type;
using llvm::Value;

LaneValues::Address LaneValues::address_of(const Operand& local) const {
  const ir::Local& declared = function_.locals[local.bits];
  if (declared.storage == ir::Local::Storage::stack) return {local.bits, 0};
  return {Address::in_monster,
          declared.offset + (declared.storage == ir::Local::Storage::frame ? monster_.frame_offset : 0)};
}

llvm::Type* LaneValues::type_of(Type scalar) const {
  if (scalar == Type::real) return lanes_.words->getWithNewType(out_.getFloatTy());
  return scalar == Type::boolean ? lanes_.masks : lanes_.words;
}

llvm::AllocaInst* LaneValues::variable_of(Address cell) {
  llvm::AllocaInst*& variable = variables_[cell];
  if (variable != nullptr) return variable;
  const bool is_in_monster = cell.whole == Address::in_monster;
  variable = lanes_.writer.allocate(is_in_monster ? lanes_.words : type_of(function_.locals[cell.whole].type));
  if (is_in_monster) lanes_.columns[cell.offset / 4] = {variable};
  return variable;
}

Value* LaneValues::get(Address cell) {
  const auto written = written_.find(cell);
  return written != written_.end() ? written->second : lanes_.writer.get(variable_of(cell));
}

void LaneValues::set(Address cell, Value* value) { written_[cell] = value; }

void LaneValues::end_block(const std::set<ir::LocalId>& live) {
  for (const auto& [cell, value] : std::exchange(written_, {})) {
    const bool is_in_monster = cell.whole == Address::in_monster;
    if (!is_in_monster && !flat_.types.is_aggregate(function_.locals[cell.whole].type) && !live.contains(cell.whole))
      continue;
    llvm::AllocaInst* variable = variable_of(cell);
    lanes_.writer.set(variable, lanes_.select(mask_, value, lanes_.writer.get(variable)));
    if (is_in_monster) lanes_.columns[cell.offset / 4].is_written = true;
  }
}

Value* LaneValues::read(const Operand& root, std::uint32_t offset, std::uint32_t size) {
  if (root.is_constant()) {
    std::uint32_t bits = 0;
    flat_.for_each_scalar(root, [&](std::uint32_t at, Operand scalar) {
      if (at - offset < size) bits |= scalar.bits << 8 * (at - offset);
    });
    return lanes_.each(bits);
  }
  if (ir::is_stack_scalar(flat_, function_, root)) return bits_of(value_of(root), root.type);
  const Address first = address_of(root) + offset;
  Value* word = get({first.whole, first.offset / 4 * 4});
  return size == 4 ? word : out_.CreateAnd(out_.CreateLShr(word, std::uint64_t{first.offset} % 4 * 8), 0xFF);
}

void LaneValues::write(const Operand& root, std::uint32_t offset, std::uint32_t size, Value* bits) {
  if (ir::is_stack_scalar(flat_, function_, root)) return assign(root, from_bits(bits, root.type));
  const Address first = address_of(root) + offset, cell{first.whole, first.offset / 4 * 4};
  const std::uint32_t shift = first.offset % 4 * 8;
  set(cell,
      size == 4 ? bits : out_.CreateOr(out_.CreateAnd(get(cell), ~(0xFFU << shift)), out_.CreateShl(bits, shift)));
}

Value* LaneValues::from_bits(Value* bits, Type scalar) {
  return scalar == Type::boolean ? lanes_.to_mask(out_.CreateIsNotNull(bits))
                                 : out_.CreateBitCast(bits, type_of(scalar));
}

Value* LaneValues::bits_of(Value* value, Type scalar) {
  return scalar == Type::boolean ? out_.CreateZExt(lanes_.to_bits(value), lanes_.words)
                                 : out_.CreateBitCast(value, lanes_.words);
}

Value* LaneValues::value_of(const Operand& scalar) {
  if (ir::is_stack_scalar(flat_, function_, scalar)) return get(address_of(scalar));
  Value* bits = read(scalar, 0, piece_of(scalar.type));
  // In other lanes, a frame may hold a small int here. As a float that is subnormal, which some processors are slow on.
  if (scalar.type == Type::real && scalar.is_local() &&
      function_.locals[scalar.bits].storage == ir::Local::Storage::frame)
    bits = lanes_.select(mask_, bits, lanes_.each(0));
  return from_bits(bits, scalar.type);
}

void LaneValues::assign(const Operand& result, Value* value) {
  if (ir::is_stack_scalar(flat_, function_, result)) return set(address_of(result), value);
  write(result, 0, piece_of(result.type), bits_of(value, result.type));
}

Value* LaneValues::compute(const ir::Instruction& instruction) {
  std::vector<Value*> values;
  values.reserve(instruction.operands.size());
  for (const Operand& operand : instruction.operands) values.push_back(value_of(operand));
  if (instruction.op == Op::copy) return values[0];
  if (instruction.op == Op::select) return lanes_.select(values[0], values[1], values[2]);
  Value* result = lower_operation(out_, instruction.op, values.front(), values.back());
  return ir::is_comparison(instruction.op) ? lanes_.to_mask(result) : result;
}

std::vector<LaneValues::Alternative> LaneValues::alternatives_of(const ir::Place& place) {
  std::vector<Alternative> alternatives{{0, nullptr}};
  Type whole = place.root.type;
  for (const Operand& index : place.path) {
    std::vector<Alternative> finer;
    for (const auto [offset, mask] : alternatives) {
      if (index.is_constant()) finer.push_back({offset + flat_.types.part_offset(whole, index.bits), mask});
      for (std::uint32_t i = 0; !index.is_constant() && i < flat_.types.part_count(whole); ++i) {
        Value* is_this = lanes_.to_mask(out_.CreateICmpEQ(value_of(index), lanes_.each(i)));
        finer.push_back(
            {offset + flat_.types.part_offset(whole, i), mask != nullptr ? out_.CreateAnd(mask, is_this) : is_this});
      }
    }
    alternatives = std::move(finer);
    whole = flat_.types.part_type(whole, index.bits);
  }
  return alternatives;
}

void LaneValues::load(const Operand& result, const ir::Place& place) {
  const std::vector<Alternative> alternatives = alternatives_of(place);
  const std::uint32_t piece = piece_of(result.type);
  // All is read before any is written, since the two may share a frame's bytes.
  std::vector<Value*> pieces;
  for (std::uint32_t at = 0; at < flat_.types[result.type].size; at += piece) {
    Value*& bits = pieces.emplace_back();
    for (const auto [offset, mask] : alternatives) {
      Value* here = read(place.root, offset + at, piece);
      bits = bits == nullptr ? here : lanes_.select(mask, here, bits);
    }
  }
  for (std::uint32_t i = 0; i < pieces.size(); ++i) write(result, i * piece, piece, pieces[i]);
}

void LaneValues::store(const ir::Place& place, const Operand& value) {
  const std::uint32_t piece = piece_of(value.type);
  std::vector<Value*> pieces;
  for (std::uint32_t at = 0; at < flat_.types[value.type].size; at += piece) pieces.push_back(read(value, at, piece));
  for (const auto [offset, mask] : alternatives_of(place)) {
    for (std::uint32_t i = 0; i < pieces.size(); ++i) {
      const std::uint32_t at = offset + i * piece;
      write(place.root, at, piece,
            mask == nullptr ? pieces[i] : lanes_.select(mask, pieces[i], read(place.root, at, piece)));
    }
  }
}

void LaneValues::write(const ir::Instruction& instruction) {
  const Operand& result = instruction.result;
  if (instruction.op == Op::load) return load(result, instruction.place);
  if (instruction.op == Op::store) return store(instruction.place, instruction.operands[0]);
  if (instruction.op == Op::zero) {
    const std::uint32_t piece = piece_of(result.type);
    for (std::uint32_t at = 0; at < flat_.types[result.type].size; at += piece)
      write(result, at, piece, lanes_.each(0));
    return;
  }
  flat_.types.is_aggregate(result.type) ? load(result, {instruction.operands[0]})
                                        : assign(result, compute(instruction));
}

}  // namespace gfc::codegen
