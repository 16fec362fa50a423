#pragma once

#include <gfc/detail/migration.h>
#include <gfc/parameter_values.h>

namespace gfc::runtime::sbl {

/// Hears of all that is done to a world from outside its monsters' code. The recorder is the only one. It is reached
/// through this interface so that a game which never records does not link it.
class Witness {
 public:
  Witness() = default;
  Witness(const Witness&) = delete;
  Witness& operator=(const Witness&) = delete;
  virtual ~Witness() = default;

  /// `may_be_changed` says that its variables may no longer have their initial values.
  virtual void has_spawned(sbl_entity entity, const ParameterValues& parameters, bool may_be_changed) = 0;
  virtual void is_overcrowded_by(sbl_entity spawner) = 0;
  virtual void will_post(sbl_entity sender, std::span<const sbl_entity> targets, const sbl_event& event,
                         const void* arguments) = 0;
  virtual void will_remove(sbl_entity entity) = 0;
  /// The game may write to the monster until it gives control back to the world, or removes a monster.
  virtual void lends(sbl_entity entity) = 0;
  /// The listener has heard of a trap or of a lost event.
  virtual void has_reported() = 0;
  virtual void will_tick() = 0;
  virtual void has_ticked() = 0;
  /// Once a load can no longer be refused, while the old monsters are still in place; and when it is over.
  virtual void will_load(const sbl_program& program, Migration::Purpose purpose) = 0;
  virtual void has_loaded(Migration::Purpose purpose) = 0;
};

}  // namespace gfc::runtime::sbl
