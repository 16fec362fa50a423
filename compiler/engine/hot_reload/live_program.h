#pragma once

#include <list>

#include <gfc/jit.h>

#include "engine/engines.h"
#include "engine/hot_reload/live_inputs.h"
#include "engine/hot_reload/live_interface.h"
#include "engine/hot_reload/live_version.h"

namespace gfc::engine {

class TieredCode;

/// An SBL file that runs inside a game and can be replaced while it does. gfc/jit.h is its C API, and has the
/// contracts.
class LiveProgram {
 public:
  LiveProgram(ir::Externs externs, Engine engine, GameInterface interface = {})
      : externs_(std::move(externs)),
        engine_(engine),
        is_recordable_(engine == Engine::interpreter),
        interface_(std::move(interface)) {}

  /// These throw Failure for a request that cannot be met, and then change nothing that runs.
  bool load(const Path& path, void* host);
  LiveVersion& running() const;
  const gfc_crowd& spawn(std::string_view monster, std::size_t count, std::uint32_t first_id, std::uint32_t seed);

  void allow_recording() { is_recordable_ = true; }
  void remove(const gfc_crowd* crowd);
  bool has_changed() const;
  const ir::Externs& externs() const { return externs_; }
  /// What compiles a load. A game waits for machine code only if it has nothing to run meanwhile.
  Engine engine_for(bool is_reload) const { return is_reload && engine_ == Engine::jit ? Engine::tiered : engine_; }
  /// Null unless the code that runs began on the virtual machine, in order to change to machine code.
  TieredCode* tiered_code() const;

  std::string messages;

 private:
  struct Crowd {
    gfc_crowd view;
    std::uint32_t seed;
    std::vector<std::byte> bytes;
  };

  void migrate(LiveVersion& next, void* host);

  ir::Externs externs_;
  Engine engine_;
  bool is_recordable_;
  /// Of the last attempt to load, whether it succeeded or not.
  Path last_tried_;
  mutable LiveInputs inputs_;
  /// The second is kept until the next load, so that the game can move monsters of its own.
  std::shared_ptr<LiveVersion> running_, previous_;
  GameInterface interface_;
  std::list<Crowd> crowds_;
};

}  // namespace gfc::engine
