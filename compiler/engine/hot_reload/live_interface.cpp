#include "engine/hot_reload/live_interface.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "ir/abi/c_names.h"
#include "ir/abi/interface.h"
#include "ir/reach.h"
#include "languages/sbl/codes.h"
#include "support/text.h"

namespace gfc::engine {
namespace {

using ir::Crossing;

/// Of the externs, only those that are called or `supplied`.
std::vector<Crossing> crossings_of(const ir::Module& flat, const ir::Externs& supplied = {}) {
  std::set<const ir::Extern*> called;
  for (const ir::HostFunction& function : ir::host_functions(flat)) called.insert(function.declared);
  return ir::interface_of(flat, [&](const ir::Extern& declared) {
    return called.contains(&declared) || supplied.contains(ir::extern_name(flat, declared.name));
  });
}

std::string subject_of(std::string_view name) {
  if (name.starts_with(Crossing::event_prefix))
    return formatted("the event `{}`", name.substr(Crossing::event_prefix.size()));
  if (name.starts_with(Crossing::variable_prefix))
    return formatted("the extern var `{}`", name.substr(Crossing::variable_prefix.size()));
  return formatted("`{}`", name);
}

std::vector<std::string_view> members_in(std::string_view signature) {
  std::vector<std::string_view> members;
  for (const auto member : std::views::split(signature, ' ')) members.emplace_back(member.begin(), member.end());
  return members;
}

}  // namespace

GameInterface::GameInterface(const sbl_externs& table) : remedy_("build the game again") {
  for (const sbl_extern& entry : std::span(table.entries, table.count)) {
    if (entry.signature != nullptr) signatures_.emplace(entry.name, entry.signature);
  }
}

void GameInterface::check(const ir::Module& flat, const SourceFile& source, Diagnostics& diagnostics) const {
  const auto refuse = [&](const std::string& name, Span span) {
    diagnostics.report(codes::sbl::undefined_extern, span, "the running game has {} as `{}`; to change that, {}",
                       subject_of(name), signatures_.at(name), remedy_);
  };
  const std::vector<Crossing> crossings = crossings_of(flat);
  for (const Crossing& crossing : crossings) {
    const auto known = signatures_.find(crossing.name);
    if (known == signatures_.end() || known->second == crossing.signature) continue;
    if (!crossing.name.starts_with(Crossing::enum_prefix)) {
      refuse(crossing.name, crossing.span);
      continue;
    }
    const std::vector<std::string_view> members = members_in(known->second), now = members_in(crossing.signature);
    const auto moved = std::mismatch(members.begin(), members.end(), now.begin(), now.end()).first;
    if (moved == members.end()) continue;
    diagnostics
        .report(codes::sbl::undefined_extern, crossing.span,
                "the running game knows `{}` of `{}` as number {}; add new members at the end, or {}", excerpt(*moved),
                excerpt(crossing.name.substr(Crossing::enum_prefix.size())), moved - members.begin(), remedy_)
        .relate(crossing.user, "its values cross to the game here");
  }
  for (const auto& [name, signature] : signatures_) {
    if (name.starts_with(Crossing::variable_prefix) && std::ranges::count(crossings, name, &Crossing::name) == 0)
      refuse(name, source.whole().at_start());
  }
}

void GameInterface::adopt(const ir::Module& flat, const ir::Externs& supplied) {
  for (const Crossing& crossing : crossings_of(flat, supplied)) signatures_.emplace(crossing.name, crossing.signature);
}

}  // namespace gfc::engine
