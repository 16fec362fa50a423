#pragma once

#include <map>

#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>

#include "ir/pieces/piece.h"

namespace gfc::codegen {

/// The names of what a monster's sbl_type refers to, besides its exported entry points.
struct HiddenEntryPoints {
  explicit HiddenEntryPoints(const ir::Monster& monster)
      : deliver(monster.name + ".deliver"),
        stop(monster.name + ".stop"),
        start(monster.name + ".start"),
        crowd_code(monster.name + ".crowd_code") {}

  std::string deliver, stop, start, crowd_code;
};

/// Lets the other pieces of the module see a symbol. It becomes private once they have been put together.
inline void share_with_pieces(llvm::GlobalValue& symbol) {
  symbol.setLinkage(llvm::GlobalValue::ExternalLinkage);
  symbol.setVisibility(llvm::GlobalValue::HiddenVisibility);
}

/// A module's types and constant data in LLVM, including the descriptors of gfc/sbl.h. Each is made on first use.
class Data {
 public:
  /// For the descriptors of a whole module.
  Data(const ir::Module& flat, llvm::Module& module) : flat_(flat), module_(module), context_(module.getContext()) {}
  /// For the code of a piece, which takes the texts, the events and its numbers from those descriptors.
  Data(const ir::Piece& piece, llvm::Module& module) : Data(piece.module, module) { piece_ = &piece; }

  /// A bool is an i1 as a value, and a byte in memory.
  llvm::Type* value_type(ir::Type type);
  llvm::Type* memory_type(ir::Type type);

  llvm::Constant* scalar(const ir::Operand& constant);
  llvm::Constant* address_of(const ir::Operand& constant);
  /// The array of C strings for a text or an enum.
  llvm::Constant* names_of(ir::Type type);
  /// An sbl_value_type.
  llvm::Constant* descriptor_of(ir::Type type);

  /// The sbl_type of a monster, which may be defined later, or in another object.
  llvm::Constant* type_named(const std::string& monster);
  /// An sbl_event.
  llvm::Constant* event(ir::EventId id);
  /// The variable of sbl_program.log.
  llvm::Constant* log();
  static constexpr const char* log_name = "sbl.log.";

  /// Exports each monster's sbl_type and any sbl_program, and defines all that the pieces take from them.
  void define_descriptors(const std::vector<ir::PieceNumbers>& numbers);

 private:
  void define_type(const ir::Monster& monster);
  void define_program();
  /// Code of a piece, which may be in another object.
  llvm::Constant* function_named(const std::string& name, bool is_exported);
  /// These two are the ends of a link to data that may be in another object.
  llvm::GlobalVariable* borrow(const std::string& name);
  void lend(const std::string& name, llvm::Constant* variable);
  llvm::Constant* description_of(ir::EventId id);
  llvm::GlobalVariable* define_export(const std::string& name, llvm::Constant* value);
  llvm::Constant* in_memory(const ir::Operand& constant);
  llvm::Constant* word(std::uint64_t value);
  llvm::Constant* null();
  llvm::Constant* string(std::string_view text);
  llvm::Constant* global(llvm::Constant* value);
  /// Null where there are no elements.
  llvm::Constant* array(const std::vector<llvm::Constant*>& elements);
  llvm::Constant* variables(const auto& fields);
  llvm::Constant* parameters(const ir::Monster& monster);
  /// The members of a struct or a list, with the padding spelled out, so that no byte of a constant is undefined.
  std::vector<llvm::Constant*> record_members(ir::Type type, const std::function<llvm::Constant*(std::uint32_t)>& part);
  llvm::Constant* traps();
  llvm::Constant* events();

  const ir::Module& flat_;
  const ir::Piece* piece_ = nullptr;
  llvm::Module& module_;
  llvm::LLVMContext& context_;
  std::map<llvm::Constant*, llvm::Constant*> globals_;
  std::map<ir::Type, llvm::Constant*> names_, descriptors_;
  std::map<ir::Type, llvm::Type*> records_;
  std::map<std::uint32_t, llvm::Constant*> aggregates_;
  llvm::Constant* traps_ = nullptr;
  llvm::Constant* events_ = nullptr;
};

}  // namespace gfc::codegen
