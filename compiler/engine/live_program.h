#pragma once

#include <list>

#include <gfc/jit.h>

#include "engine/engines.h"
#include "ir/behaviour.h"
#include "project/project.h"

namespace gfc::engine {

/// An SBL file that runs inside a game and can be replaced while it does. gfc/jit.h is its C API, and has the
/// contracts.
class LiveProgram {
 public:
  LiveProgram(ir::Externs externs, Engine engine);
  ~LiveProgram();

  /// These throw Failure for a request that cannot be met, and then change nothing that runs.
  bool load(const Path& path, void* host);
  const sbl_type& type_of(std::string_view monster);
  const gfc_crowd& spawn(std::string_view monster, std::size_t count, std::uint32_t first_id, std::uint32_t seed);

  void remove(const gfc_crowd* crowd);
  bool has_changed() const;
  const ir::Externs& externs() const { return externs_; }
  Engine engine() const { return engine_; }

  std::string messages;

 private:
  struct Version;
  struct Crowd {
    gfc_crowd view;
    std::uint32_t seed;
    std::vector<std::byte> bytes;
  };

  /// The game's own code cannot change, so neither can the externs and events that it has been used with.
  void check_terms(const ir::Behaviour& next, Diagnostics& diagnostics) const;
  void migrate(Version& next, void* host);

  ir::Externs externs_;
  Engine engine_;
  /// What the last attempt to load read.
  std::shared_ptr<Project> last_read_;
  std::unique_ptr<Version> running_;
  std::map<std::string, std::string> terms_;
  std::list<Crowd> crowds_;
};

}  // namespace gfc::engine
