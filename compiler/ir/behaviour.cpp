#include "ir/behaviour.h"

#include "ir/lower/flatten.h"
#include "ir/optimise/optimise.h"
#include "ir/printing.h"
#include "ir/verify.h"

namespace gfc::ir {

const Module& Behaviour::flat() const { return flat_ ? *flat_ : flat_.emplace(flatten(module())); }

std::string Behaviour::dump(const DumpRequest& request) const {
  if (request.form == "flat") return to_text(flat());
  if (request.form == "optimised") return to_text(optimised(flat()));
  require_valid(module());
  return request.form == "dot" ? to_dot(module()) : to_text(module());
}

}  // namespace gfc::ir
