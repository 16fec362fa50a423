#pragma once

#include <functional>

#include "ir/module.h"

namespace gfc::ir {

/// Something of a module that a game's own code is compiled against, as an sbl_extern of gfc/program.h states it.
struct Crossing {
  std::string name;
  std::string signature;
  Span span;
  /// Null unless it is a function.
  const Extern* function = nullptr;
  /// For an enum, the first of the others that has values of it.
  Span user;
};

/// The externs for which `is_wanted` holds, the events, the extern vars, and then the enums that any of those use.
std::vector<Crossing> interface_of(const Module& flat, const std::function<bool(const Extern&)>& is_wanted);

}  // namespace gfc::ir
