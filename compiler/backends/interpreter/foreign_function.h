#pragma once

#include <memory>

#include "ir/module.h"

namespace gfc::ir {

/// Calls the C function for an extern, whose signature is known only at run time. It makes no code to do so.
class ForeignFunction {
 public:
  ForeignFunction(const Types& types, const Extern& declared, void* address);
  ForeignFunction(ForeignFunction&& other) noexcept;
  ~ForeignFunction();

  /// `arguments` point at the values of the C parameters. Gives the bits of a scalar result.
  std::uint32_t call(void** arguments) const;

 private:
  struct Signature;
  std::unique_ptr<Signature> signature_;
  void* address_;
};

}  // namespace gfc::ir
