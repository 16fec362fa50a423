#pragma once

#include "languages/sbl/check/check.h"
#include "languages/sbl/lower/lower.h"

namespace gfc::sbl {

/// An SBL file after all its phases, for the engines, the previews and the editor. Its modules are fit for use only
/// if there were no errors. Not for use from several threads at once.
class Compiled : public Lowered {
 public:
  /// What a cancelled compilation gives.
  Compiled() = default;
  Compiled(std::unique_ptr<Program> program, Lowered lowered)
      : Lowered(std::move(lowered)), program_(std::move(program)) {}

  bool is_cancelled() const { return program_ == nullptr; }
  const Program& program() const { return *program_; }
  /// For `check_at`, which only adds to the program's types and texts, so all that was made from it stays valid.
  Program& extensible_program() const { return *program_; }
  bool uses_arena() const;
  /// Those of `whole` that are not tests.
  std::span<const ir::Monster> monsters() const {
    return std::span(whole.monsters).first(whole.monsters.size() - tests.size());
  }
  /// What `gfc build` writes: the file's own monsters, without its modules' or its tests.
  const ir::Module& built() const;
  /// What `gfc build --program` writes: its modules' monsters too.
  ir::Module without_tests() const { return tests.empty() ? whole : lower_without_tests(*program_); }

 private:
  std::unique_ptr<Program> program_;
  mutable std::optional<ir::Module> built_;
};

/// The one path from syntax to IR, for `gfc check`, the editor and `gfc build`: check, lower, verify. The last source
/// is the file, which alone gets warnings. Once a stop is requested, it reports nothing.
Compiled compile(std::vector<Source> sources, const Options& options, Diagnostics& diagnostics);

}  // namespace gfc::sbl
