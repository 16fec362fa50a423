#pragma once

#include "dap/connection.h"
#include "dap/sources.h"

namespace gfc::dap {

/// The `exceptionBreakpointFilters` of the adapter's capabilities.
Json exception_filters();
/// The name of the filter that leads to a stop for this reason.
std::string_view filter_behind(debugger::Stop::Reason reason);

/// The client's breakpoints. It may set them before it launches anything, and each request replaces one group of them.
class Breakpoints {
 public:
  explicit Breakpoints(Connection& connection) : connection_(connection) {}

  /// Each takes a request's arguments, and gives its response's body. If it throws, nothing has changed.
  Json set_on_lines(const Fields& arguments);
  Json set_on_states(const Fields& arguments);
  Json set_on_changes(const Fields& arguments);
  Json set_on_failures(const Fields& arguments);

  /// Puts them to work in a program, and tells the client what has become of those that it has already set.
  void bind_to(debugger::Debugger& debugger, Sources& sources);

 private:
  struct Entry {
    debugger::Breakpoint breakpoint;
    /// For a breakpoint on a line, in the client's numbers.
    std::uint32_t line = 0;
    std::optional<std::uint32_t> column;
    /// Why it is not passed on to the debugger.
    std::string fault;
    /// The protocol's `Breakpoint`.
    Json report;
  };
  using Group = std::vector<Entry>;

  Entry entry_for(const Fields& given, decltype(debugger::Breakpoint::trigger) trigger);
  Json replace(Group& group, Group entries);
  void locate(Group& group, const SourceName& source);
  std::vector<Entry*> all_entries();
  /// Hands them all to the debugger, and brings their reports up to date.
  void apply();

  Connection& connection_;
  /// Null until there is a program.
  debugger::Debugger* debugger_ = nullptr;
  Sources* sources_ = nullptr;
  std::map<SourceName, Group> on_lines_;
  Group on_states_, on_changes_, on_failures_;
  std::uint32_t last_id_ = 0;
};

/// The body for `breakpointLocations`.
Json breakpoint_locations(const Fields& arguments, const debugger::Debugger& debugger, Sources& sources);

}  // namespace gfc::dap
