#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <gfc/arena_grid.h>

namespace gfc::runtime::sbl {

/// Breadth-first search of a grid. It keeps its memory between searches, so each takes time only for the cells that it
/// visits.
class PathFinder {
 public:
  explicit PathFinder(const Grid& grid);

  /// A shortest way between connected cells, from its end back to the cell after `from`.
  std::vector<Cell> route(Cell from, Cell to);
  /// By the last search.
  std::size_t cells_searched() const { return visited_.size(); }

 private:
  std::int32_t index_of(Cell cell) const { return (cell.y + 1) * stride_ + cell.x + 1; }

  std::int32_t stride_;
  /// By cell, with a border of wall all round: whether it can be entered, or the move by which it was.
  std::vector<std::uint8_t> marks_;
  std::vector<std::int32_t> visited_;
};

}  // namespace gfc::runtime::sbl
