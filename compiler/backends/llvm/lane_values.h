#pragma once

#include <set>

#include "backends/llvm/lanes.h"

namespace gfc::codegen {

/// The locals of a function that runs in lanes, and the instructions that compute them. Within a block it works on all
/// the lanes, as if all were there. Only at the block's end are its results blended in, for those that really were.
class LaneValues {
 public:
  LaneValues(Lanes& lanes, const ir::Module& flat, const ir::Monster& monster, const ir::Function& function)
      : lanes_(lanes), out_(lanes.out), flat_(flat), monster_(monster), function_(function) {}

  void begin_block(llvm::Value* mask) { mask_ = mask; }
  /// For any but a terminator.
  void write(const ir::Instruction& instruction);
  llvm::Value* value_of(const ir::Operand& scalar);
  /// `live` are the scalars on the stack that may be read later.
  void end_block(const std::set<ir::LocalId>& live);

 private:
  /// A byte of the monster, or of an aggregate on the stack. A cell is one that starts a word, or a scalar on the
  /// stack.
  struct Address {
    static constexpr ir::LocalId in_monster = UINT32_MAX;

    ir::LocalId whole;
    std::uint32_t offset;

    Address operator+(std::uint32_t distance) const { return {whole, offset + distance}; }
    auto operator<=>(const Address&) const = default;
  };

  /// Where in its root a place is, for the lanes in the mask. That is null if the place is constant.
  struct Alternative {
    std::uint32_t offset;
    llvm::Value* mask;
  };

  Address address_of(const ir::Operand& local) const;
  llvm::Type* type_of(ir::Type scalar) const;
  llvm::AllocaInst* variable_of(Address cell);
  llvm::Value* get(Address cell);
  void set(Address cell, llvm::Value* value);

  /// These take one byte or one word, as words. Only a root can be a constant.
  llvm::Value* read(const ir::Operand& root, std::uint32_t offset, std::uint32_t size);
  void write(const ir::Operand& root, std::uint32_t offset, std::uint32_t size, llvm::Value* bits);
  llvm::Value* from_bits(llvm::Value* bits, ir::Type scalar);
  llvm::Value* bits_of(llvm::Value* value, ir::Type scalar);

  void assign(const ir::Operand& result, llvm::Value* value);
  llvm::Value* compute(const ir::Instruction& instruction);
  std::vector<Alternative> alternatives_of(const ir::Place& place);
  void load(const ir::Operand& result, const ir::Place& place);
  void store(const ir::Place& place, const ir::Operand& value);
  /// The size of the pieces in which a value of that type is moved.
  std::uint32_t piece_of(ir::Type type) const { return flat_.types[type].alignment; }

  Lanes& lanes_;
  llvm::IRBuilder<>& out_;
  const ir::Module& flat_;
  const ir::Monster& monster_;
  const ir::Function& function_;
  std::map<Address, llvm::AllocaInst*> variables_;
  /// Of the block in hand.
  llvm::Value* mask_ = nullptr;
  std::map<Address, llvm::Value*> written_;
};

}  // namespace gfc::codegen
