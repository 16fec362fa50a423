#pragma once

#include <map>

#include <gfc/program.h>

#include "core/diagnostics.h"
#include "ir/abi/executable.h"

namespace gfc::engine {

/// What a running game's own code was compiled against: the signatures of externs and events, the places of extern
/// vars, and the numbers of the members of every enum that those use. A reload cannot change the game, so it must keep
/// them. The game's header may state them; otherwise the first version that has one is taken at its word.
class GameInterface {
 public:
  GameInterface() = default;
  explicit GameInterface(const sbl_externs& table);

  /// Reports each way in which a new version of the source breaks with what is known.
  void check(const ir::Module& flat, const SourceFile& source, Diagnostics& diagnostics) const;
  /// Remembers what the version adds. That includes the externs that it never calls, if the game has `supplied` them.
  void adopt(const ir::Module& flat, const ir::Externs& supplied);

 private:
  /// By the name of an ir::Crossing.
  std::map<std::string, std::string> signatures_;
  /// What a message asks for.
  std::string_view remedy_ = "restart it";
};

}  // namespace gfc::engine
