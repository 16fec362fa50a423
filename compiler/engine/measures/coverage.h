#pragma once

#include <map>
#include <optional>

#include "core/source.h"

namespace gfc::engine {

/// How often tests have run each part of some sources, which must outlive it.
///
/// A part is known by where it starts, so all the heirs, programs and tests that share its text add to one count. The
/// first mention of a part enters it with a count of zero, and the reference to that count stays valid.
class Coverage {
 public:
  using Count = std::uint64_t;

  /// A function, an action, a handler or a state.
  struct Function {
    std::uint32_t line;
    std::string name;
    bool is_state;
    Count count = 0;
  };
  struct Branch {
    std::uint32_t line;
    /// Which of the line's decisions it belongs to, and which of that one's outcomes it is.
    std::uint32_t decision, outcome;
    /// Absent if the decision was never reached.
    std::optional<Count> count;
  };
  /// Each list is in written order.
  struct File {
    Path path;
    std::vector<Function> functions;
    std::vector<Branch> branches;
    /// By number. A line has the highest count of the statements and headings that start on it.
    std::map<std::uint32_t, Count> lines;
  };

  Count& statement(Span start);
  /// It keeps the first name that it is given.
  Count& function(Span heading, const std::string& name, bool is_state);
  /// Of a statement that decides. One that has only a single outcome is left out of the branches.
  Count& outcome(Span start, std::uint32_t index);

  /// In the order of their paths.
  std::vector<File> files() const;

 private:
  /// Each is by its offset.
  struct Parts {
    const SourceFile* source;
    std::map<std::uint32_t, Count> statements;
    std::map<std::uint32_t, Function> functions;
    std::map<std::uint32_t, std::map<std::uint32_t, Count>> decisions;
  };

  Parts& parts_of(Span span);
  static std::vector<Branch> branches_of(const Parts& parts);

  std::map<Path, Parts> parts_;
};

}  // namespace gfc::engine
