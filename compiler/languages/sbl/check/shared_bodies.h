#pragma once

#include "languages/sbl/typed/program.h"

namespace gfc::sbl {

/// What the meaning of a body takes from the monster that it is checked for.
struct Dependencies {
  /// Those that it looks up among the monster's values, functions and states, whether it finds them or not.
  std::vector<std::string_view> names;
  /// It uses a state as a value, or a state's arguments. Each monster has its own type and its own fields for those.
  bool has_state_value = false;
  /// It has an array type or a pattern, which is checked by the values of constants and not only by their types.
  bool needs_constants = false;
  bool calls_super = false;
};

/// Spares the checker from checking inherited code again. An heir shares a body wherever all that the body depends on
/// has the same type or signature in the heir as in the monster that it was written in.
class SharedBodies {
 public:
  struct Original {
    const Body* body;
    /// Null for a guard.
    const Callable* callable;
    Dependencies dependencies;
    /// The body's part of Program::references.
    std::size_t first_reference, end_reference;
  };

  void offer(const syntax::Block& written, Original original) { originals_.emplace(&written, std::move(original)); }
  /// Null if the heir needs a body of its own. Otherwise it adds references from the body to the heir's overrides.
  const Original* share(const syntax::Block& written, const Monster& heir, const Callable* callable,
                        Program& program) const;

 private:
  std::unordered_map<const syntax::Block*, Original> originals_;
};

}  // namespace gfc::sbl
