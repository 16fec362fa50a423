#pragma once

#include <map>
#include <set>

#include "core/diagnostics.h"
#include "ir/abi/executable.h"
#include "ir/behaviour.h"

namespace gfc::engine {

/// What a running game's own code was compiled against: the signatures of externs and events, the places of extern
/// vars, and the numbers of the members of every enum that those use. A reload cannot change the game, so it must keep
/// them.
class GameInterface {
 public:
  /// Reports each way in which a new version breaks with those that were adopted.
  void check(const ir::Behaviour& next, Diagnostics& diagnostics) const;
  /// Remembers what the version adds. That includes the externs that it never calls, if the game has `supplied` them.
  void adopt(const ir::Module& flat, const ir::Externs& supplied);

 private:
  /// By subject, as a message names it: "the event `hurt`".
  std::map<std::string, std::string> forms_;
  /// The subjects that are extern vars, which cannot be removed either.
  std::set<std::string> variables_;
  /// By enum, its members when it first crossed to the game.
  std::map<std::string, std::vector<std::string>> members_;
};

}  // namespace gfc::engine
