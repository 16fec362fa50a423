#pragma once

#include "ir/behaviour.h"
#include "sbl/check.h"

namespace gfc::sbl {

const Language& language();

/// What analysing an SBL file gives.
class Script final : public ir::Behaviour {
 public:
  Script(const SourceFile& source, Context& context);

  const Checked& checked() const { return checked_; }
  const ir::Module& module() const override { return checked_.built(); }
  std::vector<Artifact> emit(Files& files) const override;

 private:
  Checked checked_;
};

}  // namespace gfc::sbl
