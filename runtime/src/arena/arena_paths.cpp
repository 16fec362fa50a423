#include <array>

#include <gfc/arena_paths.h>

namespace gfc::runtime::sbl {
namespace {

/// The marks below these are indices of moves.
constexpr std::uint8_t unvisited = 4, closed = 5;

}  // namespace

PathFinder::PathFinder(const Grid& grid)
    : stride_(grid.width() + 2), marks_(static_cast<std::size_t>(stride_) * (grid.height() + 2), closed) {
  for (Cell cell; cell.y < grid.height(); ++cell.y) {
    for (cell.x = 0; cell.x < grid.width(); ++cell.x) marks_[index_of(cell)] = grid.is_wall(cell) ? closed : unvisited;
  }
}

std::vector<Cell> PathFinder::route(Cell from, Cell to) {
  for (const std::int32_t index : visited_) marks_[index] = unvisited;
  const std::array<std::int32_t, unvisited> moves{1, -1, stride_, -stride_};
  const std::int32_t start = index_of(from), goal = index_of(to);
  visited_.assign(1, start);
  marks_[start] = closed;
  for (std::size_t i = 0; visited_[i] != goal; ++i) {
    const std::int32_t index = visited_[i];
    for (std::uint8_t move = 0; move < unvisited; ++move) {
      const std::int32_t next = index + moves[move];
      if (marks_[next] != unvisited) continue;
      visited_.push_back(next);
      marks_[next] = move;
    }
  }
  std::vector<Cell> cells;
  for (std::int32_t index = goal; index != start; index -= moves[marks_[index]])
    cells.push_back({index % stride_ - 1, index / stride_ - 1});
  return cells;
}

}  // namespace gfc::runtime::sbl
