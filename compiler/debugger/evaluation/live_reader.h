#pragma once

#include "debugger/evaluation/evaluation.h"

namespace gfc::debugger {

/// Reads the stopped program for one evaluation. It relates the fields and texts of the expression's module to those
/// of the module that is running, which may have other monsters, and texts that a script added.
class LiveReader {
 public:
  /// `types` are those of `expression`.
  LiveReader(const LiveValues& values, const ir::Module& expression, std::shared_ptr<const ir::Types> types)
      : values_(values), expression_(expression), types_(std::move(types)) {}

  /// Whether the entity is a monster of the kind that `handle` names, which has this field.
  bool finds(sbl_entity entity, ir::Type handle, ir::FieldId field) const;
  /// Of the monster that has this entity, or else of the selected one. Throws EvaluationError if it has no such field.
  const std::byte* field(std::optional<sbl_entity> owner, ir::FieldId id);
  /// Throws EvaluationError if it has no value here. A constant `let` may give null.
  const std::byte* local(const sbl::Symbol& symbol);

  /// These renumber the texts of a value in place: for the expression, and for the running module. The second throws
  /// EvaluationError for a text which that lacks.
  void import_texts(ir::Type type, std::byte* value);
  void export_texts(ir::Type type, std::byte* value) const;
  /// The expression's, with any texts that have been imported.
  const std::shared_ptr<const ir::Types>& types() const { return types_; }
  /// The type of the last `state` that was read. Through a parent's handle, that may be an heir's.
  ir::Type last_state_type() const { return last_state_type_; }

 private:
  std::optional<std::uint32_t> offset_in(const ir::Monster& kind, ir::FieldId id) const;

  const LiveValues& values_;
  const ir::Module& expression_;
  std::shared_ptr<const ir::Types> types_;
  ir::Type last_state_type_ = ir::Type::none;
};

}  // namespace gfc::debugger
