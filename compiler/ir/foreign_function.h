#pragma once

#include <array>
#include <memory>

#include "ir/module.h"

namespace gfc::ir {

/// Calls the C function for an extern, whose signature is known only at run time. It makes no code to do so.
class ForeignFunction {
 public:
  union Argument {
    const void* pointer;
    std::array<std::byte, sizeof(std::uint32_t)> scalar;
  };

  ForeignFunction(const Types& types, const Extern& declared, void* address);
  ForeignFunction(ForeignFunction&& other) noexcept;
  ~ForeignFunction();

  /// Takes one for each C parameter, and gives the bits of a scalar result.
  std::uint32_t call(Argument* arguments) const;

 private:
  struct Signature;
  std::unique_ptr<Signature> signature_;
  void* address_;
};

}  // namespace gfc::ir
