#include "agree/edits.h"

#include <algorithm>
#include <array>
#include <random>

#include "agree/steps.h"
#include "support/games.h"
#include "support/text.h"

namespace gfc::test {
namespace {

/// Makes bodies and edits them. Numbers are drawn from a few, so that many statements and waits look alike.
class Author {
 public:
  struct Draft {
    Step body;
    std::string members;
  };

  explicit Author(std::uint32_t seed) : random_(seed) {}

  std::uint32_t below(std::size_t bound) { return static_cast<std::uint32_t>(random_() % bound); }
  Draft first_draft() { return {with_statements(Step::Kind::block, 2, 3 + below(4))}; }

  /// Three edits, chosen at random.
  void patch(Draft& draft) {
    const auto all = edits();
    for (int i = 0; i < 3; ++i) std::next(all.begin(), below(all.size()))->second(draft);
  }

  /// By name. Each gives false if the draft has no place for it.
  std::map<std::string, std::function<bool(Draft&)>> edits() {
    using enum Step::Kind;
    const auto change = [this](Draft& draft, const std::vector<Step::Kind>& kinds, const auto& apply) {
      Step* step = any(draft.body, [&](const Step& each) { return std::ranges::count(kinds, each.kind) != 0; });
      if (step != nullptr) apply(*step);
      return step != nullptr;
    };
    return {
        {"tune a number",
         [=, this](Draft& draft) {
           return change(draft, {say, wait, play, repeat, for_}, [&](Step& step) { tune(step); });
         }},
        {"change a text", [=](Draft& draft) { return change(draft, {shout}, [](Step& step) { step.number += 100; }); }},
        {"add a variable and a state",
         [](Draft& draft) { return !(draft.members = "var added = [1, 2]\nstate first { wait 7 }").empty(); }},
        {"add a statement", [this](Draft& draft) { return insert(draft.body, {statement()}); }},
        {"add a wait", [this](Draft& draft) { return insert(draft.body, {pause()}); }},
        {"add a step", [this](Draft& draft) { return insert(draft.body, {statement(), pause()}); }},
        {"add a block", [this](Draft& draft) { return insert(draft.body, {compound(1)}); }},
        {"add a branch",
         [=, this](Draft& draft) {
           return change(draft, {race, together},
                         [&](Step& fork) { fork.children.push_back(with_statements(block, 0, 1)); });
         }},
        {"remove a statement", [this](Draft& draft) { return splice(draft.body, 1, erase_all); }},
        {"remove a step", [this](Draft& draft) { return splice(draft.body, 2, erase_all); }},
        {"swap two statements", [this](Draft& draft) { return splice(draft.body, 2, swap_halves); }},
        {"swap two steps", [this](Draft& draft) { return splice(draft.body, 4, swap_halves); }},
        {"turn an if round",
         [=, this](Draft& draft) { return change(draft, {if_}, [&](Step& step) { turn_round(step); }); }},
        {"wrap in an if", [this](Draft& draft) { return wrap(draft.body, if_); }},
        {"wrap in a race", [this](Draft& draft) { return wrap(draft.body, race); }},
    };
  }

 private:
  using Steps = std::vector<Step>;

  Step make(Step::Kind kind, std::uint32_t number) { return {kind, ++last_id_, static_cast<int>(number)}; }
  Step statement() { return make(below(3) == 0 ? Step::Kind::shout : Step::Kind::say, below(40)); }
  Step pause() { return make(below(4) == 0 ? Step::Kind::play : Step::Kind::wait, 1 + below(8)); }

  Step with_statements(Step::Kind kind, int depth, std::uint32_t count) {
    Step whole = make(kind, 1 + below(3));
    for (; count > 0; --count) {
      if (below(4) != 0) whole.children.push_back(statement());
      whole.children.push_back(depth > 0 && below(3) == 0 ? compound(depth) : pause());
    }
    if (below(2) == 0) whole.children.push_back(statement());
    return whole;
  }

  Step compound(int depth) {
    using enum Step::Kind;
    constexpr std::array kinds{if_, if_, repeat, for_, call, race, together};
    const Step::Kind kind = kinds[below(kinds.size())];
    Step whole = make(kind, 1U << below(3));
    if (whole.has_statements()) return with_statements(kind, depth - 1, 1 + below(2));
    for (int arms = kind == if_ && below(3) == 0 ? 1 : 2; arms > 0; --arms)
      whole.children.push_back(with_statements(block, depth - 1, 1 + below(2)));
    return whole;
  }

  Step* any(Step& root, const std::function<bool(const Step&)>& fits) {
    std::vector<Step*> all, open{&root};
    while (!open.empty()) {
      Step* step = open.back();
      open.pop_back();
      if (fits(*step)) all.push_back(step);
      for (Step& child : step->children) open.push_back(&child);
    }
    return all.empty() ? nullptr : all[below(all.size())];
  }

  /// Replaces so many neighbouring statements by what `edit` makes of them.
  bool splice(Step& root, std::size_t count, const std::function<bool(Steps&)>& edit) {
    Step* parent = any(root, [&](const Step& each) { return each.has_statements() && each.children.size() >= count; });
    if (parent == nullptr) return false;
    Steps& all = parent->children;
    const auto first = all.begin() + below(all.size() - count + 1), last = first + static_cast<std::ptrdiff_t>(count);
    Steps part(first, last);
    if (!edit(part)) return false;
    all.insert(all.erase(first, last), part.begin(), part.end());
    return true;
  }

  bool insert(Step& root, const Steps& steps) {
    return splice(root, 0, [&](Steps& part) { return !(part = steps).empty(); });
  }

  bool wrap(Step& root, Step::Kind kind) {
    return splice(root, 1 + below(2), [&](Steps& part) {
      Step whole = make(kind, 8), inside = make(Step::Kind::block, 0);
      inside.children = part;
      whole.children.push_back(std::move(inside));
      if (kind == Step::Kind::race) whole.children.push_back(with_statements(Step::Kind::block, 0, 1));
      part = {whole};
      return true;
    });
  }

  static bool erase_all(Steps& part) {
    part.clear();
    return true;
  }

  /// Exchanging two waits, with nothing else that differs, is the same text as tuning them, and counts as that.
  static bool swap_halves(Steps& part) {
    const Steps before = part;
    std::ranges::rotate(part, part.begin() + std::ssize(part) / 2);
    return !std::ranges::equal(before, part, [](const Step& one, const Step& other) {
      return one.kind == other.kind && (one.kind == Step::Kind::wait || one.number == other.number);
    });
  }

  void tune(Step& step) {
    step.number = (step.number + 1 + static_cast<int>(below(8))) % (step.kind == Step::Kind::say ? 40 : 9);
  }

  void turn_round(Step& conditional) {
    if (conditional.children.size() == 1) conditional.children.push_back(make(Step::Kind::block, 0));
    std::swap(conditional.children[0], conditional.children[1]);
    conditional.is_negated = !conditional.is_negated;
  }

  std::mt19937 random_;
  int last_id_ = 0;
};

struct SavedMonster {
  std::uint32_t id, ticks;
  std::string save;
  Reference reference;
};

/// A cancelled `play` logs the number that it was last polled with, which an edit may have changed since.
std::string without_cancelled_numbers(const std::string& log) {
  std::string plain;
  for (const char c : log) {
    if (!is_digit(c) || !plain.ends_with('-')) plain += c;
  }
  return plain;
}

/// Loads each monster into the edited source. Gives a text for each that goes wrong.
std::vector<std::string> faults_after(const Author::Draft& draft, const std::vector<SavedMonster>& saves,
                                      EditTally& tally) {
  constexpr std::uint32_t ticks_watched = 60;
  const std::string source = source_of(draft.body, draft.members);
  const Release code(source);
  std::vector<std::string> faults;
  for (SavedMonster saved : saves) {
    LoneMonster monster(code.type());
    const Loaded loaded = monster.load(saved.save);
    const bool has_restarted = loaded.result == SBL_LOAD_RESTARTED;
    const bool has_its_waits =
        std::ranges::all_of(saved.reference.waits(), [&](int id) { return draft.body.contains(id); });
    if (has_restarted) saved.reference = Reference(saved.id);
    const std::string expected = saved.reference.run(draft.body, ticks_watched), log = monster.tick(ticks_watched);
    if (loaded.result == SBL_LOAD_REFUSED || !(has_its_waits || has_restarted) ||
        without_cancelled_numbers(log) != without_cancelled_numbers(expected)) {
      ++tally.mistaken;
      faults.push_back(formatted("monster {}, saved after {} ticks, logs\n{}\nand not\n{}\n{}\n{}", saved.id,
                                 saved.ticks, log, expected, loaded.why, source));
    } else {
      ++(!has_its_waits ? tally.removed : has_restarted ? tally.restarted : tally.kept);
    }
  }
  return faults;
}

}  // namespace

EditTally EditResults::total() const {
  EditTally sum;
  for (const auto& [name, tally] : tallies) {
    for (const auto count : {&EditTally::kept, &EditTally::restarted, &EditTally::removed, &EditTally::mistaken})
      sum.*count += tally.*count;
  }
  return sum;
}

EditResults try_edits(std::uint32_t first_seed, std::uint32_t count) {
  constexpr std::uint32_t monsters = 8, longest_life = 60;
  EditResults results;
  for (std::uint32_t seed = first_seed; seed < first_seed + count; ++seed) {
    Author author(seed);
    const Author::Draft original = author.first_draft();
    const std::string source = source_of(original.body, "");
    const Release code(source);
    std::vector<SavedMonster> saves;
    for (std::uint32_t id = 0; id < monsters; ++id) {
      LoneMonster monster(code.type(), id);
      SavedMonster& saved = saves.emplace_back(SavedMonster{id, 1 + author.below(longest_life), "", Reference(id)});
      if (monster.tick(saved.ticks) != saved.reference.run(original.body, saved.ticks))
        results.faults.push_back("the reference disagrees before any edit to\n" + source);
      saved.save = monster.save();
    }
    for (const auto& [name, edit] : author.edits()) {
      Author::Draft draft = original;
      if (!edit(draft)) continue;
      for (const std::string& fault : faults_after(draft, saves, results.tallies[name]))
        results.faults.push_back(formatted("program {}, {}: {}which was\n{}", seed, name, fault, source));
    }
    Author::Draft draft = original;
    author.patch(draft);
    faults_after(draft, saves, results.patches);
  }
  return results;
}

}  // namespace gfc::test
