#include "backends/bytecode/file_writer.h"

#include "backends/bytecode/bytecode.h"
#include "ir/call_graph.h"
#include "ir/optimise/optimise.h"
#include "ir/pieces/linkage.h"
#include "ir/reach.h"

namespace gfc::ir {
namespace {

/// By function.
std::vector<RoutineRole> roles_in(const Module& flat) {
  std::vector<RoutineRole> roles(flat.functions.size());
  for (const Monster& monster : flat.monsters) {
    for (const FunctionId id : entry_points_of(monster)) roles[id].is_entry_point = true;
    roles[monster.initialise].argument_offsets = {0, sizeof(std::uint32_t)};
    for (EventId event = 0; event < flat.events.size(); ++event) {
      for (const Field& parameter : flat.events[event].parameters)
        roles[monster.receivers[event]].argument_offsets.push_back(parameter.offset);
    }
  }
  return roles;
}

void add_traps(const Module& flat, SourcePlaces places, bytecode::File& file) {
  std::map<std::string, std::uint32_t> indices;
  const auto phrase = [&](std::string text) {
    const auto [known, is_new] = indices.try_emplace(text, file.phrases.size());
    if (is_new) file.phrases.push_back(std::move(text));
    return known->second;
  };
  for (const TrapSite& site : flat.traps) {
    bytecode::Trap& trap = file.traps.emplace_back(bytecode::Trap{phrase(std::string(describe(site.reason)))});
    trap.file = phrase(places == SourcePlaces::kept ? site.file() : "");
    if (places == SourcePlaces::stripped) continue;
    const auto [line, column] = site.span.start();
    trap.line = line;
    trap.column = column;
  }
}

}  // namespace

FileWriter::FileWriter(const Module& optimised, std::span<const Extern* const> externs)
    : FileDeclarations(optimised, externs),
      flat(optimised),
      routines(flat.functions.size(), bytecode::absent),
      extern_indices(flat.externs.size(), bytecode::absent) {
  for (std::uint32_t i = 0; i < externs.size(); ++i) extern_indices[externs[i] - flat.externs.data()] = i;
  std::map<std::string_view, std::uint32_t> kinds;
  for (const Monster& monster : flat.monsters) kinds.emplace(monster.name, kinds.size());
  for (const std::string& name : flat.spawned_kinds)
    spawned.push_back(kinds.contains(name) ? kinds.at(name) : bytecode::absent);
}

std::uint32_t FileWriter::member_for(FieldId field) {
  const std::uint32_t key = flat.fields[field].key;
  const auto [known, is_new] = members_.try_emplace(key, file.members.size());
  const std::uint32_t size = key == 0 ? sizeof(runtime::sbl::Header) : flat.types[flat.fields[field].type].size;
  if (is_new) file.members.push_back({key, size});
  return known->second;
}

bytecode::File compile_to_bytecode(const Module& flat, SourcePlaces places, Effort effort) {
  const std::optional<Module> improved = effort == Effort::least ? std::nullopt : std::optional(optimised(flat));
  const Module& better = improved ? *improved : flat;
  std::vector<const Extern*> called;
  for (const HostFunction& function : host_functions(better)) {
    if (function.declared != nullptr) called.push_back(function.declared);
  }
  FileWriter out(better, called);
  const std::vector<bool> is_used = used_functions(better);
  const std::vector<RoutineRole> roles = roles_in(better);
  Function normalised;
  for (const FunctionId id : CallGraph(better).callees_first) {
    if (!is_used[id]) continue;
    out.routines[id] = static_cast<std::uint32_t>(out.file.routines.size());
    // A copy of one function at a time stays in the processor's cache, and one of the module would not.
    if (!improved) normalise(flat, normalised = flat.functions[id]);
    out.file.routines.push_back(write_routine(out, improved ? better.functions[id] : normalised, roles[id]));
  }
  for (const Monster& monster : better.monsters) {
    bytecode::Kind& kind = out.add_kind(monster);
    for (const FunctionId id : entry_points_of(monster)) kind.entries.push_back(out.routines[id]);
  }
  add_traps(better, places, out.file);
  return std::move(out.file);
}

}  // namespace gfc::ir
