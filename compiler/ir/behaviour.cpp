#include "ir/behaviour.h"

#include <stdexcept>

#include "ir/flatten.h"
#include "ir/text_form.h"
#include "ir/verify.h"

namespace gfc::ir {
namespace {

void require_valid(const Module& module) {
  const std::vector<std::string> faults = verify(module);
  if (!faults.empty()) throw std::logic_error("a bug in gfc made invalid IR: " + faults.front());
}

}  // namespace

const Module& Behaviour::flat() const {
  if (!flat_) {
    require_valid(module());
    require_valid(flat_.emplace(flatten(module())));
  }
  return *flat_;
}

std::string Behaviour::dump(const DumpRequest& request) const {
  if (request.form == "flat") return to_text(flat());
  require_valid(module());
  return to_text(module());
}

}  // namespace gfc::ir
