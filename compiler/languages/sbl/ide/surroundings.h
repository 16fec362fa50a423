#pragma once

#include "core/suggestions.h"

namespace gfc::sbl {

/// A name that no program has. Where the checker meets it, it is at the cursor.
inline constexpr std::string_view probe_name = "gfc_cursor_probe_";

/// What the tokens say of where a cursor is.
class Surroundings {
 public:
  enum class Block { file, monster, enumeration, arms, state, test, code };

  explicit Surroundings(const Cursor& cursor);

  Block block() const { return open_.back().block; }
  bool is_in_test() const { return open_.size() > 1 && open_[1].block == Block::test; }
  /// What has been typed of the statement or the declaration, without line ends. In an arm, what follows its `=>`.
  TokenRun statement() const;
  bool is_in_pattern() const { return block() == Block::arms && statement().size() == open_.back().statement.size(); }
  /// How many blocks lie around the cursor.
  std::size_t depth() const { return open_.size() - 1; }
  /// The file with its open braces closed, and with this expression just before the cursor's statement, where it has
  /// the same names in scope. The statement itself may then be as broken as it likes. Those around it may not, so the
  /// expression can also be put some blocks further out.
  std::string text_with(std::string_view expression, std::size_t blocks_out) const;

 private:
  struct Open {
    Block block;
    Tokens statement;
    /// Those that are open in it. In an array's type, a `;` ends nothing.
    std::size_t square_brackets = 0;
  };

  void find_missing_braces();
  void follow(TokenRun rest);
  Block block_opened_here() const;

  const Cursor& cursor_;
  /// The file, and each block around the cursor.
  std::vector<Open> open_{{Block::file}};
  /// The starts of the lines that a `}` is missing before, and how many more are missing at the end.
  std::vector<std::uint32_t> missing_braces_;
  std::size_t missing_at_end_ = 0;
};

}  // namespace gfc::sbl
