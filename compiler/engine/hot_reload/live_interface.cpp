#include "engine/hot_reload/live_interface.h"

#include <algorithm>
#include <set>

#include <gfc/detail/interface.h>

#include "ir/abi/c_names.h"
#include "ir/abi/interface.h"
#include "ir/reach.h"
#include "languages/sbl/codes.h"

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

}  // namespace

GameInterface::GameInterface(const sbl_externs& table) : remedy_("build the game again") {
  for (const sbl_extern& entry : std::span(table.entries, table.count)) {
    if (entry.signature != nullptr) signatures_.emplace(entry.name, entry.signature);
  }
}

void GameInterface::check(const ir::Module& flat, const SourceFile& source, Diagnostics& diagnostics) const {
  const auto compare = [&](const Crossing& crossing) {
    const auto known = signatures_.find(crossing.name);
    if (known == signatures_.end()) return;
    const std::string objection =
        runtime::bytecode::objection_to(crossing.name, known->second, crossing.signature, remedy_);
    if (objection.empty()) return;
    Diagnostic& diagnostic = diagnostics.report(codes::sbl::undefined_extern, crossing.span, "{}", objection);
    if (crossing.user.file != nullptr) diagnostic.relate(crossing.user, "its values cross to the game here");
  };
  const std::vector<Crossing> crossings = crossings_of(flat);
  std::ranges::for_each(crossings, compare);
  for (const auto& [name, signature] : signatures_) {
    if (runtime::bytecode::is_required(name) && std::ranges::count(crossings, name, &Crossing::name) == 0)
      compare({name, "", source.whole().at_start()});
  }
}

void GameInterface::adopt(const ir::Module& flat, const ir::Externs& supplied) {
  for (const Crossing& crossing : crossings_of(flat, supplied)) signatures_.emplace(crossing.name, crossing.signature);
}

}  // namespace gfc::engine
