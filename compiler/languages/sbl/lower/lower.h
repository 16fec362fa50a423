#pragma once

#include <memory>
#include <stop_token>

#include "ir/reach.h"
#include "languages/sbl/typed/program.h"

/// Lowering: it turns the typed program into the IR. It reports nothing, and looks up no name.
namespace gfc::sbl {

/// A `test` block, as the test runner needs it. It is a monster with one final state, and its variables are its fields.
struct Test {
  std::string name;
  Span span;
  /// An index of the whole module's monsters.
  std::size_t monster = 0;
  /// Its own, which come before those that all the file's tests share.
  ir::StandIns stand_ins;
  std::shared_ptr<const ir::StandIns> shared_stand_ins;
  std::optional<runtime::sbl::ArenaMap> map;
  std::function<Span(runtime::sbl::MapPlace)> locate_in_map;

  bool has_stand_ins() const { return !stand_ins.empty() || !shared_stand_ins->empty(); }
  /// Itself, and then the monsters that come to be spawned. Externs without a stand-in or a built-in definition give
  /// zero.
  ir::Module select_from(const ir::Module& whole) const;
};

/// What lowering learns of where control can go, with constants folded. verify/ makes diagnostics of it.
struct ControlFlow {
  /// What a function's text can do, also where a constant rules it out, since a designer may yet change the constant.
  struct Effects {
    std::vector<ir::FunctionId> calls;
    /// Those that it names with `goto` or `interrupt`.
    std::vector<std::uint32_t> states;
    /// How many places wait, change state or stop.
    std::size_t pauses = 0;
  };
  struct Unreachable {
    Span statement;
    /// The statement before it, after which nothing goes on.
    Span cause;
  };
  /// A loop that has no way out of its own, but makes these calls.
  struct ClosedLoop {
    Span keyword;
    std::vector<ir::FunctionId> calls;
  };
  struct DeferredCall {
    Span callee;
    ir::FunctionId function;
  };

  /// By function.
  std::vector<Effects> effects;
  std::vector<Unreachable> unreachable;
  std::vector<ClosedLoop> closed_loops;
  /// The calls that are written in a `defer`.
  std::vector<DeferredCall> deferred_calls;
  /// Those that have a result, and can reach their end.
  std::vector<const Callable*> missing_returns;
};

struct Lowered {
  /// The monsters of the modules that the file uses, then its own, and then its tests.
  ir::Module whole;
  std::vector<Test> tests;
  ControlFlow flow;
};

/// The program may have errors, and the result then serves only to find more. So it does once a stop is requested.
Lowered lower(const Program& program, const std::stop_token& cancellation);

/// For a program that has tests: its monsters alone, so that no test shows in what is built.
ir::Module lower_without_tests(const Program& program);

/// For an expression from `check_at`: a module whose first function gives its value, and has a parameter for each of
/// the vantage's locals. The other functions are those that it comes to call.
ir::Module lower_expression(const Program& program, const Vantage& vantage, CodeKind kind,
                            const typed::Expression& expression);

}  // namespace gfc::sbl
