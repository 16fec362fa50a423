#pragma once

#include <memory>
#include <span>
#include <stop_token>

#include <gfc/arena_map.h>

#include "core/diagnostics.h"
#include "ir/reach.h"
#include "languages/sbl/syntax/sources.h"

namespace gfc::sbl {

class Observer;

struct Options {
  /// Ticks a second, for `0.5s`.
  std::int64_t tick_rate = 25;
  std::string extern_prefix = "sbl_";
  /// Without it, a check takes far less memory. It uses up the sources' bodies, and its modules are not fit for use.
  bool keeps_code = true;
  /// Once a stop is requested, the result is empty.
  std::stop_token cancellation;
};

/// A test is a monster with one final state, which lives outside the world that it makes. Its variables are its fields.
struct Test {
  static constexpr sbl_entity entity = UINT32_MAX;
  /// Takes an index into `spawned`, and gives the new monster's entity.
  static constexpr std::string_view spawn_extern = ".spawn";

  std::string name;
  Span span;
  /// These are indices of the whole module's monsters.
  std::size_t monster = 0;
  std::vector<std::size_t> spawned;
  /// Its own, which come before those that all the file's tests share.
  ir::StandIns stand_ins;
  std::shared_ptr<const ir::StandIns> shared_stand_ins;
  std::optional<runtime::sbl::ArenaMap> map;

  bool has_stand_ins() const { return !stand_ins.empty() || !shared_stand_ins->empty(); }
  /// The monsters that it spawns, and then itself. Externs without a stand-in or a built-in definition give zero.
  ir::Module select_from(const ir::Module& whole) const;
};

/// The modules are sound only if there were no errors.
struct Checked {
  /// The monsters of the modules that the file uses, then its own, and then its tests.
  ir::Module whole;
  /// Only its own, where that is less. Nothing about a test shows in it.
  std::optional<ir::Module> part;
  std::vector<Test> tests;
  bool uses_arena = false;
  std::int64_t tick_rate = 0;
  /// The limits could not be judged without `keeps_code`. Nothing has been reported, and nothing else here is set.
  bool needs_code = false;

  const ir::Module& built() const { return part ? *part : whole; }
  std::span<const ir::Monster> monsters() const {
    return std::span(whole.monsters).first(whole.monsters.size() - tests.size());
  }
};

/// Resolves names, checks types and lowers to the IR, in one pass. The last source is the file; it alone gets warnings.
Checked check(std::span<const Source> sources, const Options& options, Diagnostics& diagnostics,
              Observer* observer = nullptr);

}  // namespace gfc::sbl
