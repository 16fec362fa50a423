#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/diagnostics.h"
#include "codegen/jit.h"

namespace gfc::engine {

/// An error for each extern that the module calls, since an empty world defines none.
std::vector<Diagnostic> undefined_externs(const ir::Module& module);

/// Monsters of one kind, JIT-compiled and living in an empty world. Their ids count from 0.
class Crowd {
 public:
  using OnPrint = std::function<void(std::uint32_t tick, std::uint32_t id, const std::string& text)>;

  /// The flat module must outlive the crowd, and have no undefined externs.
  Crowd(const ir::Module& flat, const ir::Monster& monster, std::uint32_t count, std::uint32_t seed, OnPrint on_print);

  /// Passes on whatever `on_print` throws, once the tick is over.
  void tick();

  const sbl_type& type() const { return type_; }
  std::uint32_t size() const { return count_; }
  const sbl_monster& operator[](std::uint32_t id) const;
  /// An error for each place where a monster has trapped.
  std::vector<Diagnostic> traps() const;

 private:
  static void print(void* host, sbl_monster* self, const sbl_value* values, std::uint32_t count) noexcept;

  const ir::Module& flat_;
  codegen::Jit jit_;
  const sbl_type& type_;
  std::uint32_t count_;
  std::vector<std::byte> memory_;
  OnPrint on_print_;
  std::uint32_t ticks_ = 0;
  /// No exception can pass through compiled code.
  std::exception_ptr failure_;
};

}  // namespace gfc::engine
