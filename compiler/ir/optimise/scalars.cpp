#include <array>
#include <tuple>

#include "ir/optimise/passes.h"

namespace gfc::ir {
namespace {

using Storage = Local::Storage;

class ScalarNamer {
 public:
  ScalarNamer(const Module& flat, Function& function) : flat_(flat), function_(function) {}

  void run() {
    for (Block& block : function_.blocks) block = with_vectors_moved_by_parts(std::move(block));
    is_used_whole_.resize(function_.locals.size());
    for_each_instruction(function_, [&](const Instruction& instruction) {
      for_each_operand(instruction, [&](const Operand& operand) {
        if (operand.is_local() && (&operand != &instruction.place.root || !is_constant_scalar(instruction.place)))
          is_used_whole_[operand.bits] = true;
      });
    });
    for_each_instruction(function_, [&](Instruction& instruction) { rename(instruction); });
  }

 private:
  Block with_vectors_moved_by_parts(Block block) {
    Block parted;
    for (Instruction& instruction : block) {
      const Op op = instruction.op;
      const Type type = op == Op::store ? instruction.operands[0].type : instruction.result.type;
      if (op < Op::copy || op > Op::store || !Types::is_vector(type) || instruction.place.owner.type != Type::none) {
        parted.push_back(std::move(instruction));
        continue;
      }
      const auto part = [](Place place, std::uint32_t axis) {
        place.path.push_back(Operand::integer(axis));
        return place;
      };
      std::vector values(flat_.types[type].length, Operand::real(0));
      for (std::uint32_t axis = 0; axis < values.size() && op != Op::zero; ++axis) {
        values.at(axis) = function_.add_local({Type::real});
        const Place from = op == Op::load ? instruction.place : Place{instruction.operands[0]};
        parted.push_back(
            in_place_of(instruction, {.op = Op::load, .result = values.at(axis), .place = part(from, axis)}));
      }
      for (std::uint32_t axis = 0; axis < values.size(); ++axis) {
        const Place to = op == Op::store ? instruction.place : Place{instruction.result};
        parted.push_back(
            in_place_of(instruction, {.op = Op::store, .operands = {values.at(axis)}, .place = part(to, axis)}));
      }
    }
    return parted;
  }

  bool is_constant_scalar(const Place& place) const {
    Type type = place.root.type;
    for (const Operand& index : place.path) {
      if (!index.is_constant() || index.bits >= flat_.types.part_count(type)) return false;
      type = flat_.types.part_type(type, index.bits);
    }
    return place.owner.type == Type::none && !flat_.types.is_aggregate(type);
  }

  /// `whole` tells apart the aggregates on the stack.
  Operand part_of(Storage storage, LocalId whole, std::uint32_t offset, Type type) {
    const auto [known, is_new] = parts_.try_emplace({storage, whole, offset, type});
    if (is_new) known->second = function_.add_local({type, "", storage, offset});
    return known->second;
  }

  /// Nothing where its aggregate must stay in one piece.
  std::optional<Operand> scalar_at(const Place& place) {
    Operand root = place.root;
    if (root.is_constant()) {
      for (const Operand& index : place.path) root = flat_.aggregates[root.bits][index.bits];
      return root;
    }
    if (place.path.empty()) return root;
    const Storage storage = function_.locals[root.bits].storage;
    if (storage == Storage::reference || (storage == Storage::stack && is_used_whole_[root.bits])) return std::nullopt;
    std::uint32_t offset = function_.locals[root.bits].offset;
    Type type = root.type;
    for (const Operand& index : place.path) {
      offset += flat_.types.part_offset(type, index.bits);
      type = flat_.types.part_type(type, index.bits);
    }
    return part_of(storage, storage == Storage::stack ? root.bits : 0, offset, type);
  }

  void rename(Instruction& instruction) {
    Place& place = instruction.place;
    for_each_operand(instruction, [&](Operand& operand) {
      if (operand.kind == Operand::Kind::field && place.owner.type == Type::none)
        operand = part_of(Storage::monster, 0, flat_.fields[operand.bits].offset, operand.type);
      if (!operand.is_local()) return;
      const Local& local = function_.locals[operand.bits];
      if (local.storage == Storage::frame || local.storage == Storage::monster)
        operand = part_of(local.storage, 0, local.offset, local.type);
    });
    if (instruction.op == Op::zero && !flat_.types.is_aggregate(instruction.result.type))
      instruction =
          in_place_of(instruction, {Op::copy, instruction.result, {Operand::constant(instruction.result.type, 0)}});
    if ((instruction.op != Op::load && instruction.op != Op::store) || !is_constant_scalar(place)) return;
    if (const std::optional<Operand> scalar = scalar_at(place)) {
      instruction = in_place_of(instruction, instruction.op == Op::load
                                                 ? Instruction{Op::copy, instruction.result, {*scalar}}
                                                 : Instruction{Op::copy, *scalar, {instruction.operands[0]}});
    }
  }

  const Module& flat_;
  Function& function_;
  /// By local.
  std::vector<bool> is_used_whole_;
  std::map<std::tuple<Storage, LocalId, std::uint32_t, Type>, Operand> parts_;
};

}  // namespace

void name_scalars(const Module& flat, Function& function) { ScalarNamer(flat, function).run(); }

}  // namespace gfc::ir
