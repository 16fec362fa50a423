#include "ir/lower/layout.h"

#include <algorithm>

namespace gfc::ir {
namespace {

std::uint64_t aligned(std::uint64_t offset, std::uint64_t alignment) {
  return (offset + alignment - 1) / alignment * alignment;
}

std::vector<Frame> lay_out_frames(const Module& module, const CallGraph& graph) {
  std::vector<Frame> frames(module.functions.size());
  for (const FunctionId id : graph.callees_first) frames[id] = lay_out_frame(module, module.functions[id], frames);
  return frames;
}

}  // namespace

Layout::Layout(const Module& module, const CallGraph& graph)
    : frames(lay_out_frames(module, graph)), fields(module.fields.size()) {
  const auto place = [&](FieldId id, std::uint64_t& end) {
    const TypeInfo& type = module.types[module.fields[id].type];
    fields[id] = aligned(end, type.alignment);
    end = fields[id] + type.size;
  };
  std::uint64_t shared_end = 0;
  for (FieldId id = 0; id < builtin::count; ++id) place(id, shared_end);
  for (const FieldId id : module.extern_variables) place(id, shared_end);
  if (module.send_count) place(*module.send_count, shared_end);
  for (const FieldId id : module.shared_mailboxes) place(id, shared_end);

  for (const Monster& monster : module.monsters) {
    std::uint64_t end = shared_end;
    for (const FieldId id : monster.variables) place(id, end);
    std::uint32_t largest = 0;
    std::optional<std::uint32_t> largest_interrupting;
    for (const State& state : monster.states) {
      const std::uint32_t size = frames[state.body].size;
      largest = std::max(largest, size);
      if (state.interrupts) largest_interrupting = std::max(largest_interrupting.value_or(0), size);
    }
    MonsterLayout& layout = monsters.emplace_back();
    layout.frame = aligned(end, alignof(sbl_monster));
    layout.interruption = layout.frame + largest;
    layout.size = largest_interrupting ? layout.interrupting_frame() + *largest_interrupting : layout.interruption;
  }
}

}  // namespace gfc::ir
