#pragma once

#include <functional>

#include <gfc/arena.h>

#include "engine/engines.h"

namespace gfc::engine {

/// What a monster printed, or what a traced module or a test noted.
struct TraceEntry {
  enum class Kind { print, state, event, call, failure };

  Kind kind;
  std::uint32_t tick;
  std::uint32_t id;
  /// Empty for a print.
  Span span;
  std::string text;
};

/// "running", "stopped" or "trapped".
std::string_view status_of(const sbl_monster& monster);

/// Compiles a module and keeps its monsters in a world of gfc's own: an empty one, or the arena. `gfc run`, SBL tests
/// and previews each make one.
class Session {
 public:
  struct Options {
    Engine engine = Engine::jit;
    std::uint32_t seed = 0;
    /// Absent for an empty world.
    std::optional<runtime::sbl::ArenaMap> map;
    /// What it throws comes out of the world's `tick`.
    std::function<void(const TraceEntry&)> listen;
  };

  /// Monsters can add this many to those that `spawn` does.
  static constexpr std::size_t most_spawned_by_monsters = 10'000;

  /// For a module that is not flat. It must have every kind that its monsters spawn.
  Session(const ir::Module& module, Options options);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  virtual ~Session() = default;

  /// Nothing can be spawned unless this is empty.
  std::vector<Diagnostic> undefined_externs() const;
  /// `kind` is an index of the module's monsters. The parameters are written as in a map, and may be null. Throws
  /// MapError if they do not fit.
  void spawn(std::size_t kind, std::uint32_t count, const runtime::sbl::MapValue* parameters = nullptr);
  /// The index of a monster's kind among the module's monsters.
  std::size_t kind_of(std::uint32_t id) const { return kinds_.at(world_->type_of(id).name); }

  runtime::sbl::World& world() const { return *world_; }
  /// Null in an empty world.
  runtime::sbl::Arena* arena() const { return dynamic_cast<runtime::sbl::Arena*>(world_.get()); }
  /// "Guard 0".
  std::string name_of(std::uint32_t id) const;
  /// As a trace has it: a text in quotes, and an entity by its name.
  std::string shown(sbl_value value) const;
  /// For a monster that has trapped.
  const ir::TrapSite& trap_of(const sbl_monster& monster) const { return flat_.traps[monster.trap]; }
  /// An error for each place where a monster has trapped.
  std::vector<Diagnostic> traps() const;

 protected:
  const ir::Module& flat() const { return flat_; }
  /// Before anything is spawned. The name lacks the module's prefix.
  void define(std::string_view name, void* function);
  const sbl_type& type_of(std::size_t kind);
  static Session& of(void* host) { return *static_cast<Session*>(static_cast<runtime::sbl::World*>(host)->user); }

 private:
  static void note(void* host, sbl_monster* self, std::uint32_t index, const sbl_value* values,
                   std::uint32_t count) noexcept;
  void tell_of_start(std::uint32_t id);
  void tell(const sbl_monster& monster, const ir::Note& note, std::span<const sbl_value> values);

  ir::Module flat_;
  /// By monster, where its start state is declared.
  std::vector<Span> starts_;
  std::map<std::string, std::size_t, std::less<>> kinds_;
  std::size_t spawned_by_host_ = 0;
  Options options_;
  ir::Externs externs_;
  std::unique_ptr<ir::Executable> code_;
  std::unique_ptr<runtime::sbl::World> world_;
  /// By id, the event that a monster was sending when it trapped in an event storm.
  std::map<std::uint32_t, std::string_view> storms_;
  /// The last goto, interrupt or stop.
  Span cause_;
  /// By monster and `extern let`, what was last told of it. Only changes are worth telling.
  std::map<std::pair<std::uint32_t, std::string_view>, std::string> readings_;
};

}  // namespace gfc::engine
