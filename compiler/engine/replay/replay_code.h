#pragma once

#include <deque>

#include <gfc/detail/descriptors.h>
#include <gfc/detail/loaded_code.h>

#include "ir/abi/executable.h"

namespace gfc::engine {

/// A program on the virtual machine, whose externs one function answers, whatever their types.
class ReplayCode final : public ir::Executable {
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

  const sbl_type& type_of(const ir::Monster& monster) override;
  decltype(sbl_program::log) log() override { return code_->log(); }
  /// In the order of the module's monsters.
  std::span<const sbl_type* const> types() const { return types_; }
  std::span<const sbl_event> events() const { return code_->events(); }
  std::size_t extern_variable_count() const { return file_.extern_variables.size(); }

 private:
  runtime::bytecode::File file_;
  runtime::bytecode::Descriptors descriptors_{file_};
  std::deque<Extern> externs_;
  std::optional<runtime::bytecode::LoadedCode> code_;
  std::vector<const sbl_type*> types_;
};

}  // namespace gfc::engine
