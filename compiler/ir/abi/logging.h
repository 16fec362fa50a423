#pragma once

#include "ir/module.h"

/// What the back ends share in making code that a world can record. The contract is that of sbl_program.log.
namespace gfc::ir {

/// The bytes of a monster that hold its extern vars, which a call of the game may change.
struct ExternBytes {
  std::uint32_t offset, size;
};
ExternBytes extern_bytes_of(const Module& flat);

/// Machine code copies those bytes to the game's stack before each call. Throws Failure if they are too many.
void require_room_to_log(const Module& flat);

/// The type of the result that this call of an extern has written through its last argument, or none.
Type written_result_of(const Module& flat, const Instruction& call);

}  // namespace gfc::ir
