#include "languages/sbl/ide/keywords.h"

#include <array>

#include "support/format.h"

namespace gfc::sbl {
namespace {
namespace keyword_table {

using enum Keyword::Place;
constexpr unsigned declaring = in_file | in_monster | in_test | after_extern;
constexpr auto all = std::to_array<Keyword>({
    {"monster", in_file, "monster Name { … }", "Declares a kind of monster: its variables and its states.",
     "monster ${1:Name} {\n\tstart state ${2:idle} {\n\t\t${0:wait 1s}\n\t}\n}"},
    {"use", in_file, "use module", "Makes all that another file declares visible here.", "use $1"},
    {"enum", in_file, "enum Name { a, b }", "Declares a type of named values, used as `Name.a`.",
     "enum ${1:Name} { $0 }"},
    {"struct", in_file, "struct Name { a: int, b: float = 0 }",
     "Declares a type of value with named fields, made as `Name(a = 1)`.", "struct ${1:Name} { ${2:field}: ${0:int} }"},
    {"extern", in_file, "extern fn | action | var | let | event", "Declares what the game provides.", "extern $1"},
    {"test", in_file, "test \"name\" { … }", "A test for `gfc test`.", "test \"${1:name}\" {\n\t$0\n}"},
    {"const", in_file | in_monster, "const name = value", "A value that is known before the monster runs.",
     "const ${1:name} = $0"},
    {"param", in_monster, "param name: type = default",
     "A constant of one monster, given when it is spawned. One without a default must be given.",
     "param ${1:name} = $0"},
    {"group", in_monster | in_group, "group name { … }",
     "Holds states, and the guards and handlers that they share. `state in name` asks whether the monster is in it.",
     "group ${1:name} {\n\t$0\n}"},
    {"extends", nowhere, "monster Child extends Parent",
     "Copies a monster. What has the same name replaces the parent's.", "extends $1"},
    {"state", in_monster | in_group, "state name { … }",
     "What the monster does until a `goto`. At its end, it starts again.", "state ${1:name} {\n\t$0\n}"},
    {"start", in_monster | in_group, "start state name { … }", "The state that the monster begins in.",
     "start state ${1:name} {\n\t$0\n}"},
    {"final", in_monster | in_group, "final state name { … }", "A state at whose end the monster stops for good.",
     "final state ${1:name} {\n\t$0\n}"},
    {"when", in_monster | in_group | in_state, "when condition { … }",
     "A guard, which is tested at the start of every tick.", "when ${1:condition} { $0 }"},
    {"on", in_monster | in_group | in_state, "on event(…) { … }", "Handles an event. It cannot wait.", "on $1"},
    {"fn", declaring, "fn name(a: int) -> int { … }", "A function, which ends within its tick.",
     "fn ${1:name}($2) {\n\t$0\n}"},
    {"action", declaring, "action name(a: int) { … }", "A function that can wait.", "action ${1:name}($2) {\n\t$0\n}"},
    {"event", in_file | after_extern, "event name(a: int)",
     "What a monster can send to a monster. With `extern`, the game can send it too.", "event ${1:name}($0)"},
    {"cancellable", nowhere, "extern action name() cancellable", "The game is told when this action is dropped."},
    {"suspendable", nowhere, "extern action name() suspendable",
     "The game is told when an interrupt sets this action aside, and when it goes on."},
    {"let", in_monster | in_code | after_extern, "let name = value", "A variable that cannot change.",
     "let ${1:name} = $0"},
    {"var", in_monster | in_code | after_extern, "var name = value", "A variable that can change.",
     "var ${1:name} = $0"},
    {"if", in_code, "if condition { … } else { … }",
     "Runs a block if the condition holds. As a value, it gives that of the block which is picked.",
     "if ${1:condition} {\n\t$0\n}"},
    {"else", after_block, "else { … }", "Runs if no condition before it holds."},
    {"while", in_code, "while condition { … }", "Repeats while the condition holds.",
     "while ${1:condition} {\n\t$0\n}"},
    {"loop", in_code, "loop { … }", "Repeats until something leaves it.", "loop {\n\t$0\n}"},
    {"repeat", in_code, "repeat count { … }", "Repeats that many times.", "repeat ${1:count} {\n\t$0\n}"},
    {"for", in_code, "for i in a..b { … }",
     "Counts from `a` up to but not `b`. `for x in items` goes through an array or a list.",
     "for ${1:i} in ${2:0}..${3:count} {\n\t$0\n}"},
    {"in", nowhere, "x in items",
     "True if an array or a list holds the value, or a group the state. In a `for`, it says what to go through.",
     "in $1"},
    {"is", nowhere, "e is Monster",
     "True if the entity is a monster of that kind or an heir, and has not been removed.", "is $1"},
    {"as", nowhere, "e as Monster",
     "The entity as a monster of that kind, whose variables can be reached, or else `none`.", "as $1"},
    {"defer", in_code, "defer { … }", "Runs when the block around it is left, in any way. The last written runs first.",
     "defer { $0 }"},
    {"assert", in_code, "assert condition", "Traps unless the condition holds."},
    {"break", in_code, "break", "Leaves the loop."},
    {"continue", in_code, "continue", "Starts the loop's next turn."},
    {"match", in_code, "match value { pattern => … }", "Picks an arm by an int or an enum. It must cover every value.",
     "match ${1:value} {\n\t${2:_} => $0\n}"},
    {"choose", in_code, "choose { weight => … }", "Picks an arm at random, by weight.",
     "choose {\n\t${1:1} => $2\n\t${3:1} => $0\n}"},
    {"wait", where_time_passes, "wait ticks",
     "Goes on that many ticks later, or one. `0.5s` and `200ms` are ticks too."},
    {"until", nowhere, "wait until condition", "Tests now, and then once a tick."},
    {"wait for", nowhere, "wait for event(a, b)",
     "Waits for that event, and names its arguments for the rest of the block.", "for $1"},
    {"goto", where_code_can_leave, "goto state",
     "Drops whatever the body was doing, and starts that state in this tick.", "goto $1"},
    {"interrupt", in_reaction, "interrupt state",
     "In a guard or a handler: sets the body aside, and runs that state once.", "interrupt $1"},
    {"stop", where_code_can_leave, "stop", "Ends the monster for good."},
    {"return", where_code_can_leave, "return value", "Ends the function, or the body of the state, guard or handler."},
    {"race", where_time_passes, "race { … } or { … }", "Steps its branches in turn, and ends the moment that one does.",
     "race {\n\t$1\n} or {\n\t$0\n}"},
    {"together", where_time_passes, "together { … } and { … }",
     "Steps its branches in turn, and ends when the last does.", "together {\n\t$1\n} and {\n\t$0\n}"},
    {"send", in_code, "send entity.event(…)", "Hands an event to the game, which delivers it after the tick.",
     "send ${1:self}.$0"},
    {"expect", in_test, "expect condition", "Fails the test unless the condition holds."},
    {"spawn", in_code | in_value, "spawn Monster(name = value)",
     "Adds a monster to the world. In a test, `spawn entity` adds a thing that is no monster.", "spawn $1"},
    {"map", in_test, "map(\"row\", …)", "The arena that the test takes place in.", "map(\"$1\")"},
    {"super", nowhere, "super(…)", "Calls what this replaces, with the arguments by position.", "super($1)"},
    {"true", in_value, "true", "A `bool`."},
    {"false", in_value, "false", "A `bool`."},
    {"not", in_value, "not a", "True if `a` is false."},
    {"and", after_value | after_block, "a and b", "True if both are. After a block, another branch of a `together`."},
    {"or", after_value | after_block, "a or b", "True if either is. After a block, another branch of a `race`."},
});

}  // namespace keyword_table
}  // namespace

gfc::Symbol Keyword::describe() const {
  return {std::string(name), SymbolKind::keyword, std::string(usage), std::string(documentation)};
}

std::span<const Keyword> keywords() { return keyword_table::all; }

gfc::Symbol BuiltinValue::describe() const {
  return {std::string(name), SymbolKind::constant, formatted("{}: {}", name, type), std::string(documentation)};
}

std::span<const BuiltinValue> builtin_values() {
  static const std::vector<BuiltinValue> table{
      {"self", "entity", "This monster.", true, false},
      {"id", "int", "The monster's number.", true, true},
      {"state", "state", "The monster's current state.", true, true},
      {"tick", "int", "How many ticks the monster has finished.", true, true},
      {"none", "entity", "No entity at all.", true, false},
      {"stopped", "bool", "Whether the monster has ended, or was stopped by a trap.", false, true},
  };
  return table;
}

gfc::Symbol ListMethod::describe() const {
  return {std::string(name), SymbolKind::function, formatted("{}({}){}", name, parameter, result),
          std::string(documentation)};
}

std::span<const ListMethod> list_methods() {
  static const std::vector<ListMethod> table{
      {"push", "element", " -> bool", "Adds an element at the end. If the list is full, it gives false instead."},
      {"remove", "index", "", "Takes out the element at an index. Those after it move down."},
      {"clear", "", "", "Takes out all the elements."},
  };
  return table;
}

}  // namespace gfc::sbl
