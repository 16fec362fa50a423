#include "backends/llvm/abandonment.h"

#include <llvm/IR/Module.h>

namespace gfc::codegen {

bool AbandonmentGate::shouldRunPass(llvm::StringRef /*pass*/, llvm::StringRef unit) const {
  if (!has_closed()) return true;
  if (generated_ == nullptr) return false;
  // The code generator can crash if a function skips only some of its passes, so this one is finished as usual. But it
  // takes the functions in order, and passes over declarations.
  const bool is_function = unit.consume_front("function (") && unit.consume_back(")");
  if (llvm::Function* current = is_function ? generated_->getFunction(unit) : nullptr) {
    for (llvm::Function& later : llvm::make_range(std::next(current->getIterator()), generated_->end())) {
      // The assembler would report a call of a private function that it never sees.
      if (!later.isDeclaration() && !later.hasPrivateLinkage()) later.deleteBody();
    }
  }
  return true;
}

}  // namespace gfc::codegen
