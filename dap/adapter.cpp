// One thread serves the requests in order, and runs the program between them. While it runs, it looks after each tick
// for requests that the Connection's own thread has read, serves those, and goes on.

#include "dap/adapter.h"

#include "dap/breakpoints.h"
#include "dap/execution.h"
#include "dap/inspector.h"
#include "report/report.h"

namespace gfc::dap {
namespace {

using debugger::Direction;
using debugger::Step;
using Phase = Execution::Phase;

Json capabilities() {
  Json all{{"exceptionBreakpointFilters", exception_filters()}};
  for (const char* each :
       {"supportsBreakpointLocationsRequest", "supportsConditionalBreakpoints", "supportsConfigurationDoneRequest",
        "supportsDataBreakpoints", "supportsDelayedStackTraceLoading", "supportsEvaluateForHovers",
        "supportsExceptionFilterOptions", "supportsExceptionInfoRequest", "supportsFunctionBreakpoints",
        "supportsHitConditionalBreakpoints", "supportsLoadedSourcesRequest", "supportsLogPoints", "supportsSetVariable",
        "supportsStepBack", "supportsTerminateRequest"})
    all[each] = true;
  return all;
}

/// All that exists only after a `launch`.
struct Launched {
  Launched(const Client& client, Connection& connection, std::unique_ptr<Debuggee> loaded, Beginning beginning)
      : debuggee(std::move(loaded)),
        sources(client, *debuggee),
        inspector(client, *debuggee->debugger, sources),
        execution(connection, *debuggee, sources, beginning) {}

  std::unique_ptr<Debuggee> debuggee;
  Sources sources;
  Inspector inspector;
  Execution execution;
};

/// For a request that needs a stopped program, while it runs.
struct NotStopped {};

class Adapter {
 public:
  Adapter(int input, int output) : connection_(input, output) {}

  void run() {
    while (is_connected_) {
      if (is_in(Phase::running) && !has_given_way_) {
        advance();
        continue;
      }
      const std::optional<Request> request = connection_.take();
      if (!request) return;
      serve_one(*request);
      has_given_way_ = has_given_way_ && is_in(Phase::running) && connection_.has_news();
    }
  }

 private:
  /// Takes the request's arguments, and gives its response's body.
  using Handler = std::function<Json(const Fields&)>;

  bool is_in(Phase phase) const { return launched_ && launched_->execution.phase() == phase; }

  void advance() {
    launched_->inspector.forget();
    try {
      launched_->execution.advance();
    } catch (const std::exception& error) {
      // The request has had its response already.
      connection_.print("important", formatted("The program cannot go on: {}\n", error.what()));
      launched_->execution.terminate();
    }
    has_given_way_ = is_in(Phase::running);
  }

  void serve_one(const Request& request) {
    try {
      if (!request.fault.empty()) throw Failure(request.fault);
      const auto handler = handlers_.find(request.command);
      if (handler == handlers_.end()) throw Failure(formatted("gfc has no request `{}`", excerpt(request.command)));
      if (!client_ && request.command != "initialize" && request.command != "disconnect")
        throw Failure("the first request must be `initialize`");
      connection_.respond(request, handler->second(Fields(request.arguments)));
      if (const std::function<void()> sequel = std::exchange(after_response_, {})) sequel();
    } catch (const NotStopped&) {
      connection_.refuse(request, "notStopped", {{"id", 2}, {"format", "the program is running"}});
    } catch (const Failure& failure) {
      const Json in_a_dialog{{"id", 1}, {"format", failure.what()}, {"showUser", true}};
      connection_.refuse(request, failure.what(), request.command == "launch" ? in_a_dialog : Json());
    } catch (const debugger::Refusal& refusal) {
      connection_.refuse(request, refusal.what());
    } catch (const std::exception& error) {
      connection_.refuse(request, formatted("{}{}", internal_error, error.what()));
    }
  }

  Launched& launched() {
    if (!launched_) throw Failure("no program has been launched");
    return *launched_;
  }

  Launched& stopped() {
    const Phase phase = launched().execution.phase();
    if (phase == Phase::running) throw NotStopped();
    if (phase == Phase::configuring) throw Failure("the program starts after `configurationDone`");
    if (phase == Phase::ended) throw Failure("the program has ended");
    return *launched_;
  }

  /// For a request whose events must follow its response, which has no body.
  Json afterwards(std::function<void()> sequel) {
    after_response_ = std::move(sequel);
    return {};
  }

  Json initialize(const Fields& arguments) {
    if (client_) throw Failure("`initialize` has been sent already");
    client_.emplace(arguments);
    afterwards([this] { connection_.announce("initialized"); });
    return capabilities();
  }

  [[noreturn]] void refuse_to_run(Debuggee& debuggee) {
    Sources sources(*client_, debuggee);
    const Report report(debuggee.errors, 1);
    for (const Diagnostic& error : report.shown)
      connection_.print("stderr", diagnostic_text(error, false), sources.place_of(error.span));
    const Diagnostic& first = report.shown.front();
    throw Failure(formatted("{}: {}{}", place_text(first.span), first.message,
                            report.errors > 1 ? formatted(" (the first of {} errors)", report.errors) : ""));
  }

  Json launch(const Fields& arguments) {
    if (launched_) throw Failure("a program has been launched already");
    const Beginning beginning(arguments);
    auto debuggee = std::make_unique<Debuggee>(arguments);
    if (!debuggee->debugger) refuse_to_run(*debuggee);
    launched_.emplace(*client_, connection_, std::move(debuggee), beginning);
    if (beginning.is_debugging) breakpoints_.bind_to(*launched_->debuggee->debugger, launched_->sources);
    return begin_if_ready();
  }

  /// Clients differ in which of `launch` and `configurationDone` they send first.
  Json begin_if_ready() {
    if (is_configured_ && is_in(Phase::configuring)) launched_->execution.begin();
    return {};
  }

  Json source(const Fields& arguments) {
    const bool has_reference = arguments.number("sourceReference").value_or(0) != 0;
    const auto match = launched().sources.find(SourceName(has_reference ? arguments : arguments.object("source")));
    if (!match) throw Failure("the program has no such source");
    return {{"content", match->file->text()}};
  }

  Json go_to_tick(const Fields& arguments) {
    const std::optional<std::uint32_t> tick = arguments.tick("tick");
    if (!tick) throw Failure("`tick` is missing");
    stopped().execution.go_to_tick(*tick);
    // The client cannot know that a request of our own sets the program going.
    return afterwards([this] {
      connection_.announce("continued",
                           {{"threadId", launched_->execution.shown_thread()}, {"allThreadsContinued", true}});
    });
  }

  Handler resuming(Direction direction) {
    return [=, this](const Fields&) -> Json {
      stopped().execution.resume(direction);
      return {{"allThreadsContinued", true}};
    };
  }

  Handler stepping(Step step, Direction direction = Direction::forwards) {
    return [=, this](const Fields& arguments) {
      stopped().execution.step(arguments.required_number("threadId"), step, direction);
      return Json();
    };
  }

  Handler inspecting(Json (Inspector::*answer)(const Fields&)) {
    return [=, this](const Fields& arguments) { return (stopped().inspector.*answer)(arguments); };
  }

  Handler setting(Json (Breakpoints::*set)(const Fields&)) {
    return [=, this](const Fields& arguments) { return (breakpoints_.*set)(arguments); };
  }

  Handler calling(Json (Adapter::*answer)(const Fields&)) {
    return [=, this](const Fields& arguments) { return (this->*answer)(arguments); };
  }

  Json configuration_done(const Fields& /*arguments*/) {
    is_configured_ = true;
    return begin_if_ready();
  }

  Json threads(const Fields& /*arguments*/) {
    return launched_ && !is_in(Phase::ended) ? launched_->inspector.threads() : Json{{"threads", Json::array()}};
  }

  Json loaded_sources(const Fields& /*arguments*/) {
    return {{"sources", launched_ ? launched_->sources.all() : Json::array()}};
  }

  Json locations(const Fields& arguments) {
    if (!launched_) return {{"breakpoints", Json::array()}};
    return breakpoint_locations(arguments, *launched_->debuggee->debugger, launched_->sources);
  }

  Json exception_info(const Fields& /*arguments*/) { return stopped().execution.exception_info(); }

  Json pause(const Fields& /*arguments*/) {
    return afterwards([&execution = launched().execution] { execution.pause(); });
  }

  Json terminate(const Fields& /*arguments*/) {
    return afterwards([this] { launched_ ? launched_->execution.terminate() : connection_.announce("terminated"); });
  }

  Json disconnect(const Fields& /*arguments*/) {
    is_connected_ = false;
    return {};
  }

  Connection connection_;
  std::optional<Client> client_;
  std::optional<Launched> launched_;
  Breakpoints breakpoints_{connection_};
  bool is_connected_ = true;
  bool is_configured_ = false;
  /// A move is under way, and waits until the requests that came meanwhile have been served.
  bool has_given_way_ = false;
  std::function<void()> after_response_;

  const std::map<std::string_view, Handler> handlers_{
      {"initialize", calling(&Adapter::initialize)},
      {"launch", calling(&Adapter::launch)},
      {"attach",
       [](const Fields&) -> Json {
         throw Failure("gfc does not attach to a game; record it, and launch the .nird file");
       }},
      {"configurationDone", calling(&Adapter::configuration_done)},
      {"terminate", calling(&Adapter::terminate)},
      {"disconnect", calling(&Adapter::disconnect)},

      {"setBreakpoints", setting(&Breakpoints::set_on_lines)},
      {"setFunctionBreakpoints", setting(&Breakpoints::set_on_states)},
      {"setDataBreakpoints", setting(&Breakpoints::set_on_changes)},
      {"setExceptionBreakpoints", setting(&Breakpoints::set_on_failures)},
      {"breakpointLocations", calling(&Adapter::locations)},

      {"continue", resuming(Direction::forwards)},
      {"reverseContinue", resuming(Direction::backwards)},
      {"next", stepping(Step::over)},
      {"stepIn", stepping(Step::in)},
      {"stepOut", stepping(Step::out)},
      {"stepBack", stepping(Step::over, Direction::backwards)},
      {"pause", calling(&Adapter::pause)},
      {"gfc/goToTick", calling(&Adapter::go_to_tick)},

      {"threads", calling(&Adapter::threads)},
      {"stackTrace", inspecting(&Inspector::stack_trace)},
      {"scopes", inspecting(&Inspector::scopes)},
      {"variables", inspecting(&Inspector::variables)},
      {"setVariable", inspecting(&Inspector::set_variable)},
      {"evaluate", inspecting(&Inspector::evaluate)},
      {"dataBreakpointInfo", inspecting(&Inspector::data_breakpoint_info)},
      {"exceptionInfo", calling(&Adapter::exception_info)},
      {"source", calling(&Adapter::source)},
      {"loadedSources", calling(&Adapter::loaded_sources)}};
};

}  // namespace

void serve(int input, int output) { Adapter(input, output).run(); }

}  // namespace gfc::dap
