#pragma once

#include "ir/schema/index_uses.h"
#include "ir/schema/schema.h"
#include "support/hash.h"

namespace gfc::ir {

namespace saved = runtime::sbl;

/// Describes types for one schema, and adds each enum, struct and list to it once.
class ValueTypes {
 public:
  ValueTypes(const Module& module, saved::Record& record) : module_(module), record_(record) {}
  saved::ValueType of(Type type);

 private:
  std::uint32_t add_enum(Type type);
  std::uint32_t add_compound(Type type);

  const Module& module_;
  saved::Record& record_;
  std::map<Type, std::uint32_t> definitions_;
};

/// Describes the functions of a module that wait: their points, and what they keep at each.
class Routines {
 public:
  Routines(const Module& module, const CallGraph& graph, const Layout& layout, const ResumePoints& resume_points,
           const IndexUses& index_uses)
      : module_(module), graph_(graph), layout_(layout), resume_points_(resume_points), index_uses_(index_uses) {}

  /// Adds those that the monster can be in to its schema, and their wording to the hash. Gives the index of each.
  std::map<FunctionId, std::uint32_t> add_those_of(const Monster& monster, ValueTypes& types, saved::Schema& schema,
                                                   Hash& wording);

 private:
  const Module& module_;
  const CallGraph& graph_;
  const Layout& layout_;
  const ResumePoints& resume_points_;
  const IndexUses& index_uses_;
  std::map<FunctionId, Outline> outlines_;
};

}  // namespace gfc::ir
