#pragma once

#include <deque>

#include <gfc/detail/descriptors.h>

#include "engine/interpreter/interpreter.h"

namespace gfc::engine {

/// A program on the virtual machine, whose externs one function answers, whatever their types.
class ReplayCode final : public BytecodeExecutable {
 public:
  struct Extern {
    /// As the game defines it.
    std::string_view name;
    /// For a result that is written through a pointer: its type, or null, and which argument that is.
    const sbl_value_type* written = nullptr;
    std::size_t argument = 0;
    bool gives_bool = false;
  };

  /// `answer` gets an Extern as its context. `host` must have all but the externs.
  ReplayCode(const ir::Module& flat, runtime::bytecode::Host host, decltype(sbl_extern::call) answer);

  /// The types, as a world takes them.
  std::span<const sbl_type* const> kinds() const { return kinds_; }
  std::size_t extern_variable_count() const { return file_.extern_variables.size(); }

 private:
  runtime::bytecode::File file_;
  runtime::bytecode::Descriptors descriptors_{file_};
  std::deque<Extern> externs_;
  std::vector<const sbl_type*> kinds_;
};

}  // namespace gfc::engine
