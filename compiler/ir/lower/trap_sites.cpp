#include "ir/lower/trap_sites.h"

#include <tuple>

namespace gfc::ir {

void use_first_of_equal_trap_sites(Module& flat) {
  std::map<std::tuple<const SourceFile*, std::uint32_t, TrapReason>, std::uint32_t> firsts;
  std::vector<std::uint32_t> first_of;
  first_of.reserve(flat.traps.size());
  for (const auto& [reason, span] : flat.traps)
    first_of.push_back(firsts.try_emplace({span.file, span.begin, reason}, first_of.size()).first->second);
  if (firsts.size() == first_of.size()) return;
  for (Function& function : flat.functions) {
    for_each_instruction(function, [&](Instruction& instruction) {
      if (stores_trap_site(instruction)) instruction.operands[0].bits = first_of[instruction.operands[0].bits];
    });
  }
}

}  // namespace gfc::ir
