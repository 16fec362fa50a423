#pragma once

#include "languages/scene/stages/claims.h"

namespace gfc::scene {

/// When something comes about.
struct Occasion {
  /// As indices; none where it never does.
  std::vector<std::size_t> timeblocks;
  /// Results of calls that bring it about in the first of those, as `describe_result` words them.
  std::vector<std::string> example;
  /// For `Logic::together`: the first of the others that is active then.
  std::size_t other = 0;
  /// In some timeblock, it could be neither shown nor ruled out.
  bool is_unsettled = false;

  explicit operator bool() const { return !timeblocks.empty(); }
};

/// Answers questions about when lines are active. What it says can happen has an example that the runtime's evaluator
/// would accept, and what it says cannot is proved. Its work is bounded, so it may say neither.
class Logic {
 public:
  /// Lines of which any one will do, in order.
  class Alternatives {
    friend Logic;
    Claim any_in(std::size_t timeblock) const { return so_far_.empty() ? Claim() : so_far_.back()[timeblock]; }

    std::vector<const Guard*> guards_;
    /// For each guard and each timeblock: that it or an earlier one is active.
    std::vector<std::vector<Claim>> so_far_;
  };

  /// `formulas` must not grow after this.
  Logic(const Formulas& formulas, Values values, const std::stop_token& cancellation);

  void add(Alternatives& alternatives, const Guard& guard);

  /// The same for two guards only if they are active at just the same times.
  std::vector<Set> activity_of(const Guard& guard) const;
  Occasion active(const Guard& guard) { return without(guard, {}); }
  bool is_never_active(const Guard& guard) const;
  /// Whether there is an example in which it is active.
  bool is_shown_active(const Guard& guard);

  /// When the line is active, and one of the others is too; or none of them is.
  Occasion together(const Guard& guard, const Alternatives& others) { return find({guard, others, true}); }
  Occasion without(const Guard& guard, const Alternatives& others) { return find({guard, others, false}); }
  /// As `together`, but only while none of the `exceptions` is active.
  Occasion together_unless(const Guard& guard, const Alternatives& others, const Alternatives& exceptions) {
    return find({guard, others, true, 0, &exceptions});
  }
  /// The timeblocks in which the line can be active, but never with any of the others.
  Occasion never_together(const Guard& guard, const Alternatives& others);
  bool is_never_without(const Guard& guard, const Alternatives& others);

 private:
  struct Question {
    const Guard& guard;
    const Alternatives& others;
    bool wants_another;
    std::size_t timeblock = 0;
    const Alternatives* exceptions = nullptr;
  };

  /// That the line is active, and none of the exceptions is.
  Claim premise_of(const Question& question);
  Claim claim_of(const Question& question);
  /// Asks the question of each timeblock.
  Occasion find(Question question);
  Occasion read_off(const Question& question, Claim claim);
  Occasion search(const Question& question, Claim claim);

  const Formulas& formulas_;
  Budget budget_;
  Claims claims_;
};

}  // namespace gfc::scene
