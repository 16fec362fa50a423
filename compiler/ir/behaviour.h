#pragma once

#include <optional>

#include "core/language.h"
#include "ir/module.h"

namespace gfc::ir {

/// The analysis of a source that lowers to the behaviour IR. Not for use from several threads at once.
class Behaviour : public Analysis {
 public:
  explicit Behaviour(const SourceFile& source) : source_(source) {}

  const SourceFile& source() const { return source_; }
  virtual const Module& module() const = 0;
  const Module& flat() const;
  /// For `gfc build --program`: `module` together with the monsters of every module that the source uses. Absent for a
  /// language that has no programs.
  virtual std::optional<Module> program() const { return std::nullopt; }
  /// For that program's `recorded_sources`.
  virtual std::string recorded_sources() const { return ""; }

  std::vector<std::string> forms() const override { return {"ir", "flat", "optimised", "dot"}; }
  std::string dump(const DumpRequest& request) const override;

 private:
  const SourceFile& source_;
  mutable std::optional<Module> flat_;
};

}  // namespace gfc::ir
