#pragma once

#include "core/index.h"
#include "core/language.h"

namespace gfc {

/// A Language also derives from this if its text can depend on a name without spelling it out.
class KnockOnEdits {
 public:
  virtual ~KnockOnEdits() = default;

  /// The further edits of a unit's first file that keep its meaning once the symbol has the new name. Throws Failure,
  /// with the reason, if none can.
  virtual std::vector<Edit> edits_after_rename(const SourceFile& file, const Symbol& renamed,
                                               const std::string& new_name, Context& context) const = 0;
};

}  // namespace gfc
