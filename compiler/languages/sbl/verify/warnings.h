#pragma once

#include <unordered_set>

#include "core/diagnostics.h"
#include "ir/module.h"
#include "languages/sbl/syntax/syntax.h"

namespace gfc::sbl {

/// What a function's text can do, also where a constant rules it out, since a designer may yet change the constant.
struct Flow {
  std::vector<ir::FunctionId> calls;
  /// Those that it names with `goto` or `interrupt`.
  std::vector<std::uint32_t> states;
  /// How many places wait, change state or stop.
  std::size_t pauses = 0;
};

/// Gathers what can be judged only once every body has been seen.
class Warnings {
 public:
  /// `noun` is as in "the variable", and `advice` follows the message.
  void expect_use(const syntax::Word& name, std::string_view noun, std::string_view advice = {});
  void note_use(const syntax::Word& declared) { used_.insert(declared.text.data()); }
  bool is_used(const syntax::Word& declared) const { return used_.contains(declared.text.data()); }
  void forget_use(const syntax::Word& declared) { used_.erase(declared.text.data()); }

  void add_flow(ir::FunctionId function, Flow flow);
  void add_unreachable(Span statement, Span cause) { unreachable_.emplace_back(statement, cause); }
  /// A loop that has no way out of its own, but makes these calls.
  void add_closed_loop(Span span, std::vector<ir::FunctionId> calls) { loops_.push_back({span, std::move(calls)}); }
  /// A state of the monster with that index. One that is inherited is added for each heir.
  void add_state(std::size_t monster, std::uint32_t index, const syntax::Word& name) {
    states_.push_back({monster, index, name});
  }

  /// For a module without errors.
  void report(const ir::Module& module, Diagnostics& diagnostics);

 private:
  struct Expected {
    syntax::Word name;
    std::string_view noun, advice;
  };
  struct ClosedLoop {
    Span span;
    std::vector<ir::FunctionId> calls;
  };
  struct DeclaredState {
    std::size_t monster;
    std::uint32_t index;
    syntax::Word name;
  };

  void report_loops(Diagnostics& diagnostics) const;
  void report_states(const ir::Module& module, Diagnostics& diagnostics);

  std::vector<Expected> expected_;
  /// A declaration is known by the address of its name.
  std::unordered_set<const char*> used_;
  std::vector<Flow> flows_;
  std::vector<std::pair<Span, Span>> unreachable_;
  std::vector<ClosedLoop> loops_;
  std::vector<DeclaredState> states_;
};

}  // namespace gfc::sbl
