#pragma once

#include "ir/debug_info.h"
#include "ir/pieces/linkage.h"
#include "ir/pieces/plan.h"

namespace gfc::ir {

/// The numbers of traps and texts in one piece's code. They count through the whole module, so an edit of one monster
/// shifts those of the others. The code therefore loads them from a table that lies outside the piece.
struct PieceNumbers {
  std::string piece;
  std::vector<std::uint32_t> values;
};

/// A flat module that has only what one piece needs, numbered afresh. It has no texts, traps or schemas, which belong
/// to the descriptors.
struct Piece {
  Module module;
  /// By function. The name of one that is not its own is the link name.
  std::vector<Linkage> linkage;
  PieceNumbers numbers;
  /// What debug information names as the source that was compiled.
  const SourceFile* main_file = nullptr;
};

/// Whether an operand in a piece is the constant that stands for its table of numbers. As in C, that is an array
/// without a length, so no pass can fold a load from it.
inline bool is_table_of_numbers(const Module& piece, const Operand& operand) {
  return piece.types.is_array(operand.type) && piece.types[operand.type].length == 0;
}

Piece cut_piece(const Module& flat, const PiecePlan& plan, std::size_t index, DebugInfo debug_info);

}  // namespace gfc::ir
