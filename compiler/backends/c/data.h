#pragma once

#include <map>
#include <set>

#include "backends/bindings/c_literals.h"
#include "backends/c/helpers.h"
#include "ir/module.h"

namespace gfc::ir {

/// What a C file has besides its functions: names, constants, and the descriptors of gfc/sbl.h. Each is written on
/// first use, since compilers warn of what is unused.
class CData {
 public:
  explicit CData(const Module& flat);

  /// A name for something of the file's own, as near to `wanted` as the others allow.
  std::string claim(std::string wanted);
  bool is_taken(std::string_view name) const { return taken_.contains(name); }
  /// A name for a local that hides nothing. Different ids give different names.
  std::string local_name(std::string_view written, LocalId id) const;

  /// These give expressions.
  std::string scalar(const Operand& constant);
  std::string aggregate(const Operand& constant);
  std::string descriptor_of(Type type);
  std::string names_of(Type type);
  std::string events();
  std::string extern_function(const Extern& declared);
  /// A field that every monster has, through `sbl_monster *base`.
  std::string shared_field(FieldId id);

  /// What the file has so that a world can record it: see sbl_program.log.
  struct LogNames {
    /// The variable that holds the world's function, and the type of a copy of what the game may change.
    std::string variable, copy_type;
    /// Locals for such a copy and for a result, and the functions that come before and after a call.
    std::string copy, answer, before, after;
  };
  const LogNames& log();

  /// The sbl_type, given the names of its entry points in order.
  std::string define_type(const Monster& monster, const std::vector<std::string>& entry_points);
  std::string define_program();

  /// The helpers, and all the definitions that were asked for.
  std::string definitions() const { return helpers.definitions() + text_; }

  CHelpers helpers;

 private:
  std::string string(std::string_view text);
  std::string initialiser(const Operand& constant);
  /// For a constant with a float that C has no literal for. Gives an expression.
  std::string define_by_bits(const Operand& constant, const std::string& name);
  /// The address of a constant of any type, or NULL for no operand.
  std::string address_of(const Operand& constant);
  std::string define_parameters(const Monster& monster);
  /// Gives NULL where there are no elements.
  std::string define_array(std::string_view type, std::string name, const std::vector<std::string>& elements);
  std::string define_bytes(std::string name, std::string_view bytes);
  std::string define_variables(std::string name, const auto& fields);
  std::string traps();

  const Module& flat_;
  std::set<std::string, std::less<>> taken_;
  std::map<std::uint32_t, std::string> aggregates_;
  std::map<Type, std::string> descriptors_;
  std::map<Type, std::string> names_;
  std::map<FieldId, std::string> shared_fields_;
  std::map<std::string, std::string> hidden_externs_;
  LogNames log_;
  std::string events_;
  std::string traps_;
  std::string text_;
};

}  // namespace gfc::ir
