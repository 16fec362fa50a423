#pragma once

#include "languages/sbl/lower/digests.h"

namespace gfc::sbl {

/// Makes the outlines of a program's bodies, each once, since heirs share them.
class Outlines {
 public:
  explicit Outlines(const ir::Types& types) : types_(types) {}

  /// Null for a body that cannot wait.
  std::shared_ptr<const ir::Outline> of(const Body& body);

 private:
  const ir::Types& types_;
  std::unordered_map<const Body*, std::shared_ptr<const ir::Outline>> outlines_;
  NameHashes names_;
};

}  // namespace gfc::sbl
