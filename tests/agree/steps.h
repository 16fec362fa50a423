#pragma once

#include <map>
#include <string>
#include <vector>

/// Small monsters as trees whose statements keep their identity through edits, and a reference that runs those. It
/// knows which wait is which, where the runtime has to work that out.
namespace gfc::test {

struct Step {
  /// A `block` is a state's body, an arm or a branch. A `call` stands for an action whose body is its children.
  enum class Kind { say, shout, wait, play, block, if_, repeat, for_, call, race, together };

  Kind kind;
  int id;
  /// What it says, its ticks or its turns. For an `if`, the bit of the monster's id that it tests.
  int number = 0;
  std::vector<Step> children;
  /// An `if` takes its first arm where the bit is clear.
  bool is_negated = false;

  bool has_statements() const { return kind >= Kind::block && kind != Kind::if_ && kind < Kind::race; }
  bool contains(int other) const;
};

/// A monster `M` for Release, with `members` before its one state.
std::string source_of(const Step& body, const std::string& members);

/// Runs a body by the manual's rules, and logs as Diary does.
class Reference {
 public:
  explicit Reference(std::uint32_t id) : id_(id) {}

  /// The body may have been edited since the last call. The log's ticks start from 0.
  std::string run(const Step& body, std::uint32_t ticks);
  /// The ids of the `wait`s and `play`s that it is in.
  std::vector<int> waits() const;

 private:
  /// These give true once the step has ended.
  bool step(const Step& step);
  bool step_children(const Step& step);
  bool step_loop(const Step& loop);
  bool step_fork(const Step& fork);
  bool is_inside(const Step& step) const;
  void abandon(const Step& step);
  void log(const std::string& what);

  std::uint32_t id_, tick_ = 0;
  /// By id: the ticks that a wait has left or that a play has taken, a loop's counter, and the finished branches.
  std::map<int, int> waits_, counters_, finished_;
  std::vector<std::string> log_;
};

}  // namespace gfc::test
