#pragma once

#include <map>

#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>

#include "ir/module.h"

namespace gfc::codegen {

/// A module's types and constant data in LLVM, including the descriptors of gfc/sbl.h. Each is made on first use.
class Data {
 public:
  Data(const ir::Module& flat, llvm::Module& module) : flat_(flat), module_(module), context_(module.getContext()) {}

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

  /// Exports the monster's sbl_type. Its exported entry points must exist.
  void define_type(const ir::Monster& monster, llvm::Function* deliver, llvm::Function* stop, llvm::Function* start,
                   llvm::Constant* crowd_code);
  /// Exports the sbl_program, once each monster has its type.
  void define_program();

 private:
  void define_export(const std::string& name, llvm::Constant* value);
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
