#pragma once

#include <span>

#include <gfc/bytecode.h>

#include "ir/module.h"

namespace gfc::ir {

namespace bytecode = runtime::bytecode;

/// States a module's declarations as a file of bytecode does, with no code. From that form the runtime makes
/// descriptors and signatures. The offsets in a monster are known only if the module is flat.
class FileDeclarations {
 public:
  /// The file starts with the types, the events, the extern vars and these externs.
  FileDeclarations(const Module& module, std::span<const Extern* const> externs);

  /// It has no entry points yet.
  bytecode::Kind& add_kind(const Monster& monster);
  /// Gives its offset among the constants. Equal ones share their bytes.
  std::uint32_t add_constant(Operand constant);
  /// Type::none gives `absent`.
  static std::uint32_t index_of(Type type) { return static_cast<std::uint32_t>(type) - 1; }

  bytecode::File file;

 private:
  void add_type(Type type);
  void add_extern(const Extern& declared);

  const Module& module_;
  std::map<std::pair<Type, std::uint32_t>, std::uint32_t> constants_;
};

}  // namespace gfc::ir
