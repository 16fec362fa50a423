#pragma once

#include <span>
#include <vector>

#include "core/index.h"

namespace gfc {

struct Reference {
  Span span;
  bool is_declaration;
};

/// Every place that names what the text at `name` does, in any unit. That takes in whatever must keep the same name.
struct References {
  /// In the order of paths and positions.
  std::vector<Reference> places;
  std::vector<const Symbol*> symbols;
};

/// The indices must be of one project, so that a file is the same object in all.
References find_references(std::span<const Index* const> indices, Span name);

}  // namespace gfc
