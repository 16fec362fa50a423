#include "engine/hot_reload/live_interface.h"

#include <algorithm>

#include "ir/abi/c_names.h"
#include "ir/reach.h"
#include "languages/sbl/codes.h"
#include "support/text.h"

namespace gfc::engine {
namespace {

/// An extern, an event or an extern var.
struct Crossing {
  std::string subject;
  std::string form;
  Span span;
  /// Of the values that pass through it, in either direction.
  std::vector<ir::Type> types;
  bool is_variable = false;
};

/// With the parameters' types.
Crossing crossing_with(const ir::Module& flat, std::string subject, Span span, const auto& parameters) {
  Crossing crossing{.subject = std::move(subject), .span = span};
  std::vector<std::string> names;
  for (const auto& parameter : parameters) {
    crossing.types.push_back(parameter.type);
    names.push_back(flat.types[parameter.type].name);
  }
  crossing.form = formatted("({})", joined(names, ", "));
  return crossing;
}

/// Of the externs, only those that are called or `supplied`.
std::vector<Crossing> crossings_of(const ir::Module& flat, const ir::Externs& supplied = {}) {
  std::set<const ir::Extern*> called;
  for (const ir::HostFunction& function : ir::host_functions(flat)) called.insert(function.declared);
  std::vector<Crossing> crossings;
  for (const ir::Extern& declared : flat.externs) {
    const std::string name = ir::extern_name(flat, declared.name);
    if (!called.contains(&declared) && !supplied.contains(name)) continue;
    Crossing& crossing =
        crossings.emplace_back(crossing_with(flat, formatted("`{}`", name), declared.span, declared.parameters));
    crossing.form =
        formatted("{}{} -> {}", declared.is_action ? "action" : "fn", crossing.form, flat.types[declared.result].name);
    crossing.types.push_back(declared.result);
  }
  for (const ir::Event& event : flat.events)
    crossings.push_back(crossing_with(flat, formatted("the event `{}`", event.name), event.span, event.parameters));
  for (const ir::FieldId id : flat.extern_variables) {
    const ir::Field& field = flat.fields[id];
    crossings.push_back({formatted("the extern var `{}`", field.name),
                         formatted("{} at byte {}", flat.types[field.type].name, field.offset),
                         field.span,
                         {field.type},
                         true});
  }
  return crossings;
}

/// The enums that cross, alone or in arrays, each with the first crossing that has it.
std::map<ir::Type, const Crossing*> enums_in(const std::vector<Crossing>& crossings, const ir::Types& types) {
  std::map<ir::Type, const Crossing*> enums;
  for (const Crossing& crossing : crossings) {
    for (const ir::Type type : crossing.types) {
      if (types[types.innermost(type)].kind == SBL_ENUM) enums.emplace(types.innermost(type), &crossing);
    }
  }
  return enums;
}

}  // namespace

void GameInterface::check(const ir::Behaviour& next, Diagnostics& diagnostics) const {
  const auto refuse = [&](const std::string& subject, Span span) {
    diagnostics.report(codes::sbl::undefined_extern, span,
                       "the running game has {} as `{}`; to change that, restart it", subject, forms_.at(subject));
  };
  const ir::Module& flat = next.flat();
  const std::vector<Crossing> crossings = crossings_of(flat);
  std::set<std::string> removed = variables_;
  for (const Crossing& crossing : crossings) {
    removed.erase(crossing.subject);
    if (forms_.contains(crossing.subject) && forms_.at(crossing.subject) != crossing.form)
      refuse(crossing.subject, crossing.span);
  }
  for (const std::string& subject : removed) refuse(subject, next.source().whole().at_start());

  for (const auto& [type, crossing] : enums_in(crossings, flat.types)) {
    const ir::TypeInfo& now = flat.types[type];
    const auto known = members_.find(now.name);
    if (known == members_.end()) continue;
    const auto moved = std::ranges::mismatch(known->second, now.names).in1;
    if (moved == known->second.end()) continue;
    diagnostics
        .report(codes::sbl::undefined_extern, now.span,
                "the running game knows `{}` of `{}` as number {}; add new members at the end, or restart it",
                excerpt(*moved), excerpt(now.name), moved - known->second.begin())
        .relate(crossing->span, "its values cross to the game here");
  }
}

void GameInterface::adopt(const ir::Module& flat, const ir::Externs& supplied) {
  const std::vector<Crossing> crossings = crossings_of(flat, supplied);
  for (const Crossing& crossing : crossings) {
    forms_.emplace(crossing.subject, crossing.form);
    if (crossing.is_variable) variables_.insert(crossing.subject);
  }
  for (const auto& [type, crossing] : enums_in(crossings, flat.types))
    members_.emplace(flat.types[type].name, flat.types[type].names);
}

}  // namespace gfc::engine
