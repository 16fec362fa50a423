#pragma once

#include <gfc/bytecode.h>

namespace gfc::runtime::bytecode {

/// How many slots of a sound routine may read each word of its stack.
class StackReads {
 public:
  StackReads(const File& file, const Routine& routine);

  /// For the word that starts at the slot. It is UINT32_MAX if that is not known, as for any other base.
  std::uint32_t count(Slot slot) const;

 private:
  std::vector<std::uint32_t> counts_;
};

}  // namespace gfc::runtime::bytecode
