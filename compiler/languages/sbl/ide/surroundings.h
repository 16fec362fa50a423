#pragma once

#include "core/suggestions.h"

namespace gfc::sbl {

/// What the tokens say of where a cursor is.
class Surroundings {
 public:
  /// An `outcome` is a block of an `if` that gives a value.
  enum class Block { file, monster, group, enumeration, structure, arms, state, test, code, deferred, outcome };

  explicit Surroundings(const Cursor& cursor);

  Block block() const { return open_.back().block; }
  bool is_in_test() const { return open_.size() > 1 && open_[1].block == Block::test; }
  bool is_in_defer() const;
  bool is_among_members() const { return block() == Block::monster || block() == Block::group; }
  /// What has been typed of the statement or the declaration, without line ends. In an arm, what follows its `=>`. Of
  /// an outcome that has been closed, it has only the `}`.
  TokenRun statement() const { return statement_in(open_.back()); }
  /// For the cursor in an outcome, or in one within that: the statement up to the `if` whose value it gives.
  TokenRun before_conditional() const;
  /// What stands before the innermost block.
  TokenRun heading() const { return open_.size() > 1 ? statement_in(open_[open_.size() - 2]) : TokenRun(); }
  bool is_in_pattern() const { return block() == Block::arms && statement().size() == open_.back().statement.size(); }

  struct Repaired {
    std::string text;
    /// Where the cursor's statement starts in it.
    std::uint32_t statement;
  };
  /// The file with the blocks around the cursor made whole, so that the parser keeps them and their locals. The
  /// cursor's own statement may be as broken as it likes.
  Repaired repaired() const;

 private:
  struct Open {
    Block block;
    Tokens statement;
    /// Those that are open in it. In an array's type, a `;` ends nothing.
    std::size_t square_brackets = 0;
  };

  static TokenRun statement_in(const Open& open);
  void find_missing_braces();
  void follow(TokenRun rest);
  bool ends_statement(const Token& token) const;
  bool awaits_outcome() const;
  Block block_opened_here() const;

  const Cursor& cursor_;
  /// The file, and each block around the cursor.
  std::vector<Open> open_{{Block::file}};
  /// The starts of the lines that a `}` is missing before, and how many more are missing at the end.
  std::vector<std::uint32_t> missing_braces_;
  std::size_t missing_at_end_ = 0;
};

}  // namespace gfc::sbl
