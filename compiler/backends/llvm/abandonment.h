#pragma once

#include <functional>

#include <llvm/IR/OptBisect.h>

namespace llvm {
class Module;
}  // namespace llvm

namespace gfc::codegen {

/// LLVM cannot be interrupted, but it asks its context's gate before most passes. Once the work is abandoned, this one
/// leaves it as little to do as it can. What LLVM then makes is fit only to be thrown away.
class AbandonmentGate final : public llvm::OptPassGate {
 public:
  explicit AbandonmentGate(std::function<bool()> is_abandoned) : is_abandoned_(std::move(is_abandoned)) {}

  /// Once it is true, it stays so.
  bool has_closed() const { return has_closed_ = has_closed_ || is_abandoned_(); }
  /// Call this before the module's machine code is generated.
  void watch_code_generation(llvm::Module& module) { generated_ = &module; }

  bool isEnabled() const override { return true; }
  bool shouldRunPass(llvm::StringRef pass, llvm::StringRef unit) const override;

 private:
  std::function<bool()> is_abandoned_;
  mutable bool has_closed_ = false;
  llvm::Module* generated_ = nullptr;
};

}  // namespace gfc::codegen
