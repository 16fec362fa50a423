#pragma once

#include <gfc/program.h>

#include "engine/engines.h"
#include "project/project.h"

namespace gfc::engine {

/// One compilation of a LiveProgram's file, with its modules. A world that runs it keeps it alive.
class LiveVersion : public std::enable_shared_from_this<LiveVersion> {
 public:
  /// `externs` are the game's.
  LiveVersion(std::shared_ptr<Project> project, std::unique_ptr<Analysis> analysis, ir::Externs externs,
              bool is_recordable);

  const SourceFile& source() const;
  const ir::Module& flat() const { return flat_; }
  /// An error for each function that the file's own monsters call, and that the game has not supplied.
  std::vector<Diagnostic> undefined_externs() const;
  /// Once there are none of those.
  void compile(Engine engine) { code_ = load(flat_, externs_, engine); }
  ir::Executable& code() const { return *code_; }

  /// These throw Failure where there is none. The first also takes a name that `/// was:` gives.
  const sbl_type& type_of(std::string_view monster);
  const sbl_program& program();

 private:
  struct RetainedProgram : sbl_program {
    LiveVersion* owner = nullptr;
  };

  static void retain(const sbl_program* program, bool is_retained);
  /// Leaves out the monsters of modules that call a function which the game has not supplied.
  ir::Module runnable_part(const ir::Module& whole);

  std::shared_ptr<Project> project_;
  std::unique_ptr<Analysis> analysis_;
  ir::Externs externs_;
  /// By monster, why it has been left out.
  std::map<std::string, std::string, std::less<>> left_out_;
  ir::Module flat_;
  std::unique_ptr<ir::Executable> code_;
  std::vector<const sbl_type*> types_;
  RetainedProgram program_{};
  /// One for each world that runs it.
  std::vector<std::shared_ptr<LiveVersion>> holds_;
};

}  // namespace gfc::engine
