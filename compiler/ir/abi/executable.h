#pragma once

#include <map>
#include <string>

#include <gfc/program.h>

#include "ir/module.h"

namespace gfc::ir {

/// The host's functions, by their C names.
using Externs = std::map<std::string, void*>;

/// A flat module, made ready to run in this process. What it gives lives as long as it does.
class Executable {
 public:
  Executable() = default;
  Executable(const Executable&) = delete;
  Executable& operator=(const Executable&) = delete;
  virtual ~Executable() = default;

  /// For one of that module's monsters.
  virtual const sbl_type& type_of(const Monster& monster) = 0;
  /// For sbl_program.log, if the module has `recorded_sources`.
  virtual decltype(sbl_program::log) log() = 0;
};

}  // namespace gfc::ir
