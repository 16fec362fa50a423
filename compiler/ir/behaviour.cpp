#include "ir/behaviour.h"

#include <stdexcept>

#include "ir/flatten.h"
#include "ir/text_form.h"
#include "ir/verify.h"

namespace gfc::ir {
namespace {

const Module& verified(const Module& module) {
  const std::vector<std::string> faults = verify(module);
  if (!faults.empty()) throw std::logic_error("a bug in gfc made invalid IR: " + faults.front());
  return module;
}

}  // namespace

const Module& Behaviour::flat() const { return flat_ ? *flat_ : verified(flat_.emplace(flatten(verified(module())))); }

std::string Behaviour::dump(const DumpRequest& request) const {
  return to_text(request.form == "flat" ? flat() : verified(module()));
}

}  // namespace gfc::ir
