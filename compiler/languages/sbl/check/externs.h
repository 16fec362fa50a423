#pragma once

#include "languages/sbl/check/program.h"

namespace gfc::sbl {

/// Adds what the host provides to the module. Two files may declare one extern, if they do so alike.
class Externs {
 public:
  explicit Externs(Program& program) : program_(program), module_(program.module) {}

  void add_value(Symbol& symbol);
  /// Its signature must have been resolved.
  void add_function(Callable& callable);
  void add_event(const syntax::Function& written, FileScope& file);

 private:
  ir::ExternId add(ir::Extern declared, const FileScope& file);

  Program& program_;
  ir::Module& module_;
  std::map<std::string, ir::ExternId> functions_;
  std::map<std::string_view, ir::FieldId> variables_;
};

}  // namespace gfc::sbl
