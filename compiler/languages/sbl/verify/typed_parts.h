#pragma once

#include <vector>

#include "languages/sbl/typed/code.h"

/// The children of typed code, for a walk that cares about only a few of its forms.
namespace gfc::sbl {

/// In written order.
std::vector<const typed::Expression*> operands_of(const typed::Expression& expression);

struct StatementParts {
  /// The conditions and the subjects that decide whether it goes on, or into which block.
  std::vector<const typed::Expression*> tests;
  /// Its other expressions, except the target of an assignment.
  std::vector<const typed::Expression*> values;
  std::vector<const typed::Block*> blocks;
};

StatementParts parts_of(const typed::Statement& statement);

}  // namespace gfc::sbl
