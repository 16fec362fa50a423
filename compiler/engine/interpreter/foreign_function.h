#pragma once

#include <memory>

#include <gfc/bytecode.h>
#include <gfc/program.h>

namespace gfc::engine {

/// Lets bytecode call a C function of which only the address is known, as with GFC_EXTERN. It makes no code to do so. A
/// program's header has a typed adapter for each extern instead, so the runtime needs none of this.
class ForeignFunction {
 public:
  ForeignFunction(const runtime::bytecode::File& file, const runtime::bytecode::Extern& declared, void* address);
  ~ForeignFunction();

  /// Only its `call` and its `context` are set. It is good while this exists.
  sbl_extern entry() const;

  struct Signature;

 private:
  std::unique_ptr<Signature> signature_;
};

}  // namespace gfc::engine
