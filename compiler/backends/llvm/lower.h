#pragma once

#include "ir/debug_info.h"
#include "ir/pieces/piece.h"

namespace llvm {
class Module;
class TargetMachine;
}  // namespace llvm

/// Each of these adds to an LLVM module whose target is set. Together they export what the C header declares, and
/// nothing else.
namespace gfc::codegen {

/// The code of one piece. What it shares with the others and with the descriptors has hidden visibility.
void lower_piece(ir::Piece piece, llvm::Module& module, const llvm::TargetMachine& machine, ir::DebugInfo debug_info);

/// The data of the whole module, given the numbers of each of its pieces.
void lower_descriptors(const ir::Module& flat, const std::vector<ir::PieceNumbers>& numbers, llvm::Module& module);

/// All the pieces and the descriptors, in an empty module.
void lower(const ir::Module& flat, llvm::Module& module, const llvm::TargetMachine& machine, ir::DebugInfo debug_info);

}  // namespace gfc::codegen
