#pragma once

#include <map>
#include <memory>
#include <string>

#include "ir/module.h"

namespace gfc::codegen {

/// The host's functions, by their C names.
using Externs = std::map<std::string, void*>;

/// A flat module, compiled at O2 for this very processor. Its code lives as long as this does.
class Jit {
 public:
  /// `externs` must hold all that the module calls.
  Jit(const ir::Module& flat, const Externs& externs);
  ~Jit();

  const sbl_type& type_of(const ir::Monster& monster);

 private:
  struct Session;
  std::unique_ptr<Session> session_;
};

}  // namespace gfc::codegen
