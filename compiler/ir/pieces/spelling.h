#pragma once

#include "ir/debug_info.h"
#include "ir/pieces/piece.h"

/// A *spelling* is a string of bytes that is equal for two things only if they compile alike. Nothing reads one back.
namespace gfc::ir {

/// All that decides a piece's machine code, which the values of its numbers do not.
std::string spelling_of(const Piece& piece, DebugInfo debug_info);

/// What a function does, whatever it and its fields are called. `twins` gives the number to write for each callee.
std::string spelling_of_code(const Module& flat, FunctionId id, const std::vector<FunctionId>& twins);

}  // namespace gfc::ir
