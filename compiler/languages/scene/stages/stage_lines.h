#pragma once

#include <deque>
#include <map>
#include <ranges>

#include "languages/scene/model.h"
#include "languages/scene/stages/logic.h"

namespace gfc::scene {

/// An entry, and when it is active.
struct Line {
  const Scene* scene;
  const Section* section;
  const Entry* entry;
  const Guard* guard;
};

/// A field of a line that holds a name.
struct Mention : Line {
  const Field* field;
};

/// All that a location's files declare and refer to, in the order of a stage.
class StageLines {
 public:
  StageLines(const std::vector<const Scene*>& scenes, const Timeblocks& timeblocks);
  StageLines(const StageLines&) = delete;
  StageLines& operator=(const StageLines&) = delete;

  Formulas formulas;
  /// With no entries. A section whose condition is in doubt has a guard with none.
  std::vector<Line> headers;
  /// By the name in lower case.
  std::map<std::pair<Thing, std::string>, std::vector<Mention>> declarations;
  std::vector<Mention> references;
  std::vector<Mention> egos;

  auto declarations_of(Thing thing) const {
    const auto next = static_cast<Thing>(static_cast<int>(thing) + 1);
    return std::ranges::subrange(declarations.lower_bound({thing, ""}), declarations.lower_bound({next, ""}));
  }

  /// "in 110a and 112p, for example when `GetFlag("x")` is 1".
  std::string describe(const Occasion& occasion) const;

 private:
  void add(Line line);

  std::deque<Guard> guards_;
};

}  // namespace gfc::scene
