#pragma once

#include "languages/sbl/ide/standpoint.h"
#include "languages/sbl/ide/surroundings.h"

namespace gfc::sbl {

/// How well a value would do where the cursor is. The best is first.
enum class Fit { exact, converts, none };

/// What is known of the type of the value that is being typed.
struct WantedType {
  /// Absent if any will do.
  std::optional<Type> type;
  /// How many arrays or lists, of any length, lie around that.
  std::size_t depth = 0;

  Fit fit_of(Type offered, const Program& program) const;
};

/// For the value that would follow these tokens, which start the cursor's statement.
WantedType wanted_after(TokenRun tokens, const Surroundings& around, const Standpoint& standpoint);

}  // namespace gfc::sbl
