#include "ir/abi/logging.h"

#include <gfc/schema.h>

#include "support/failure.h"
#include "support/format.h"
#include "support/limits.h"

namespace gfc::ir {

ExternBytes extern_bytes_of(const Module& flat) {
  constexpr std::uint32_t start = sizeof(runtime::sbl::Header);
  if (flat.extern_variables.empty()) return {start, 0};
  const Field& last = flat.fields[flat.extern_variables.back()];
  return {start, last.offset + flat.types[last.type].size - start};
}

void require_room_to_log(const Module& flat) {
  constexpr std::size_t most_bytes = limits::stack_bytes / 4;
  if (flat.recorded_sources.empty() || extern_bytes_of(flat).size <= most_bytes) return;
  throw Failure(formatted("machine code cannot record extern vars of more than {} KiB; bytecode can",
                          most_bytes / limits::kibibyte));
}

Type written_result_of(const Module& flat, const Instruction& call) {
  const Extern& callee = flat.externs[call.target];
  return callee.gives_value ? callee.result : flat.types.is_aggregate(call.result.type) ? call.result.type : Type::none;
}

}  // namespace gfc::ir
