// Talks to the debug adapter. An input is its messages, a line each, in which `@/` starts a path in a scratch folder
// that holds a monster with a test, a recording of it, and a script.

#include "dap/adapter.h"

#include <algorithm>

#include "fuzz/conversations.h"
#include "fuzz/targets.h"
#include "protocol/message_json.h"
#include "support/examples.h"

namespace gfc::test::fuzz {
namespace {

constexpr std::string_view debugged_monster = R"(monster Imp {
  var hoard: [vec; ..3] = [vec(1, 2)]
  var mana = 3
  when tick == 4 { interrupt flinch }
  start state prowl {
    race { cast(1) } or { wait 3 }
  }
  state flinch { print("ow", 6 / mana); wait 2 }
  action cast(cost: int) {
    defer { hoard.push(vec(cost, mana)) }
    mana -= cost
    wait 2
  }
}
test "drains" {
  let imp = spawn Imp()
  wait 9
  expect imp.mana > 0
}
)";

const Scratch& debugged_files() {
  static const Scratch folder;
  if (!exists(folder.path() / "imp.nird")) {
    folder.write("imp.sbl", debugged_monster);
    folder.write("wave.sba", "Idle: 0.1\nIdle: 0.2\n");
    folder.gfc({"run", "imp.sbl", "--count", "2", "--ticks", "12", "--record", "imp.nird"});
  }
  return folder;
}

/// The adapter would read whatever file it was given, and look through any folder.
bool may_name_another_file(const std::string& input) {
  const std::string rest = lower_case(replaced(replaced(input, "\"@/", ""), "gfc/go", ""));
  return std::ranges::any_of(std::array{"/", "\\u00", "..", "cwd"},
                             [&](const char* text) { return rest.find(text) != std::string::npos; });
}

/// Each line is a command, a space and its arguments.
std::string requests_for(const std::string& script) {
  std::string lines;
  int seq = 0;
  for (const std::string& line : lines_of(script)) {
    const std::size_t space = line.find(' ');
    lines += formatted(R"({{"seq": {}, "type": "request", "command": "{}", "arguments": {}}})", ++seq,
                       line.substr(0, space), line.substr(space + 1));
    lines += '\n';
  }
  return lines;
}

}  // namespace

void attempt_debugging(std::string_view input) {
  if (may_name_another_file(std::string(input))) return;
  const Scratch streams;
  const std::string lines = replaced(std::string(input), "@/", debugged_files().path().string() + '/');
  std::size_t seq = 0;
  for (const Json& reply : replies_to(lines, streams, dap::serve)) {
    const std::string text = json_line(reply);
    require(look_up(reply, "/seq") == ++seq, "messages are numbered in order");
    require(look_up(reply, "/body/category") != "important", text);
    require(text.find(formatted("\"message\":\"{}", dap::internal_error)) == std::string::npos, text);
  }
}

std::vector<std::string> debugging_sessions() {
  const std::string requests = R"(
setBreakpoints {"source": {"path": "@/imp.sbl"}, "breakpoints": [{"line": 11, "condition": "mana > cost", "hitCondition": "% 1"}, {"line": 8, "column": 18, "logMessage": "{hoard[0].x}"}]}
setFunctionBreakpoints {"breakpoints": [{"name": "Imp.flinch"}]}
setExceptionBreakpoints {"filters": ["trap"], "filterOptions": [{"filterId": "expect", "condition": "tick > 0"}]}
configurationDone {}
threads {}
stackTrace {"threadId": 1, "startFrame": 0, "levels": 2}
scopes {"frameId": 1}
variables {"variablesReference": 1, "start": 0, "count": 2}
evaluate {"frameId": 1, "expression": "hoard[len(hoard) - 1] * mana"}
dataBreakpointInfo {"frameId": 1, "name": "hoard[0].y"}
setVariable {"variablesReference": 2, "name": "mana", "value": "1"}
continue {"threadId": 1}
stepIn {"threadId": 1}
next {"threadId": 2}
stepOut {"threadId": 1}
exceptionInfo {"threadId": 1}
stepBack {"threadId": 1}
gfc/goToTick {"tick": 7}
reverseContinue {"threadId": 1}
breakpointLocations {"source": {"sourceReference": 1}, "line": 5, "endLine": 12}
source {"sourceReference": 1}
pause {"threadId": 1}
terminate {})";
  std::vector<std::string> seeds;
  for (const char* launch :
       {R"("@/imp.sbl", "monster": "Imp", "ticks": 12, "seed": 1)", R"("@/imp.sbl", "test": "drains", "line": 15)",
        R"("@/imp.nird", "tick": "last")", R"("@/wave.sba", "patient": "@/wave.sba", "stopOnEntry": true)"}) {
    seeds.push_back(requests_for(
        formatted("initialize {{\"linesStartAt1\": true}}\nlaunch {{\"program\": {}}}{}", launch, requests)));
  }
  return seeds;
}

}  // namespace gfc::test::fuzz
