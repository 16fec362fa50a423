#include "languages/sbl/ide/keywords.h"

#include "support/format.h"

namespace gfc::sbl {

gfc::Symbol Keyword::describe() const {
  return {std::string(name), SymbolKind::keyword, std::string(usage), std::string(documentation)};
}

std::span<const Keyword> keywords() {
  using enum Keyword::Place;
  constexpr unsigned declaring = in_file | in_monster | in_test | after_extern;
  static const std::vector<Keyword> table{
      {"monster", in_file, "monster Name { … }", "Declares a kind of monster: its variables and its states.",
       "monster ${1:Name} {\n\tstart state ${2:idle} {\n\t\t${0:wait 1s}\n\t}\n}"},
      {"use", in_file, "use module", "Makes all that another file declares visible here.", "use $1"},
      {"enum", in_file, "enum Name { a, b }", "Declares a type of named values, used as `Name.a`.",
       "enum ${1:Name} { $0 }"},
      {"extern", in_file, "extern fn | action | var | let | event", "Declares what the game provides.", "extern $1"},
      {"test", in_file, "test \"name\" { … }", "A test for `gfc test`.", "test \"${1:name}\" {\n\t$0\n}"},
      {"const", in_file | in_monster, "const name = value", "A value that is known before the monster runs.",
       "const ${1:name} = $0"},
      {"extends", nowhere, "monster Child extends Parent",
       "Copies a monster. What has the same name replaces the parent's.", "extends $1"},
      {"state", in_monster, "state name { … }", "What the monster does until a `goto`. At its end, it starts again.",
       "state ${1:name} {\n\t$0\n}"},
      {"start", in_monster, "start state name { … }", "The state that the monster begins in.",
       "start state ${1:name} {\n\t$0\n}"},
      {"final", in_monster, "final state name { … }", "A state at whose end the monster stops for good.",
       "final state ${1:name} {\n\t$0\n}"},
      {"when", in_monster | in_state, "when condition { … }", "A guard, which is tested at the start of every tick.",
       "when ${1:condition} { $0 }"},
      {"on", in_monster | in_state, "on event(…) { … }", "Handles an event. It cannot wait.", "on $1"},
      {"fn", declaring, "fn name(a: int) -> int { … }", "A function, which ends within its tick.",
       "fn ${1:name}($2) {\n\t$0\n}"},
      {"action", declaring, "action name(a: int) { … }", "A function that can wait.",
       "action ${1:name}($2) {\n\t$0\n}"},
      {"event", after_extern, "extern event name(a: int)", "What the game or a monster can send to a monster."},
      {"cancellable", nowhere, "extern action name() cancellable", "The game is told when this action is dropped."},
      {"let", in_monster | in_code | after_extern, "let name = value", "A variable that cannot change.",
       "let ${1:name} = $0"},
      {"var", in_monster | in_code | after_extern, "var name = value", "A variable that can change.",
       "var ${1:name} = $0"},
      {"if", in_code, "if condition { … } else { … }", "Runs a block if the condition holds.",
       "if ${1:condition} {\n\t$0\n}"},
      {"else", after_block, "else { … }", "Runs if no condition before it holds."},
      {"while", in_code, "while condition { … }", "Repeats while the condition holds.",
       "while ${1:condition} {\n\t$0\n}"},
      {"loop", in_code, "loop { … }", "Repeats until something leaves it.", "loop {\n\t$0\n}"},
      {"repeat", in_code, "repeat count { … }", "Repeats that many times.", "repeat ${1:count} {\n\t$0\n}"},
      {"for", in_code, "for i in a..b { … }", "Counts from `a` up to but not `b`.",
       "for ${1:i} in ${2:0}..${3:count} {\n\t$0\n}"},
      {"in", nowhere, "for i in a..b", "Counts from `a` up to but not `b`.", "in ${1:0}..${2:count}"},
      {"break", in_code, "break", "Leaves the loop."},
      {"continue", in_code, "continue", "Starts the loop's next turn."},
      {"match", in_code, "match value { pattern => … }",
       "Picks an arm by an int or an enum. It must cover every value.", "match ${1:value} {\n\t${2:_} => $0\n}"},
      {"choose", in_code, "choose { weight => … }", "Picks an arm at random, by weight.",
       "choose {\n\t${1:1} => $2\n\t${3:1} => $0\n}"},
      {"wait", where_time_passes, "wait ticks",
       "Goes on that many ticks later, or one. `0.5s` and `200ms` are ticks too."},
      {"until", nowhere, "wait until condition", "Tests now, and then once a tick."},
      {"goto", in_code, "goto state", "Drops whatever the body was doing, and starts that state in this tick.",
       "goto $1"},
      {"interrupt", in_reaction, "interrupt state",
       "In a guard or a handler: sets the body aside, and runs that state once.", "interrupt $1"},
      {"stop", in_code, "stop", "Ends the monster for good."},
      {"return", in_code, "return value", "Ends the function, or the body of the state, guard or handler."},
      {"race", where_time_passes, "race { … } or { … }",
       "Steps its branches in turn, and ends the moment that one does.", "race {\n\t$1\n} or {\n\t$0\n}"},
      {"together", where_time_passes, "together { … } and { … }",
       "Steps its branches in turn, and ends when the last does.", "together {\n\t$1\n} and {\n\t$0\n}"},
      {"send", in_code, "send entity.event(…)", "Hands an event to the game, which delivers it after the tick.",
       "send ${1:self}.$0"},
      {"expect", in_test, "expect condition", "Fails the test unless the condition holds."},
      {"spawn", in_test, "spawn Monster(variable = value)", "Adds a monster to the test's world.", "spawn $1"},
      {"map", in_test, "map(\"row\", …)", "The arena that the test takes place in.", "map(\"$1\")"},
      {"super", nowhere, "super(…)", "Calls what this replaces, with the arguments by position.", "super($1)"},
      {"true", in_value, "true", "A `bool`."},
      {"false", in_value, "false", "A `bool`."},
      {"not", in_value, "not a", "True if `a` is false."},
      {"and", after_value | after_block, "a and b", "True if both are. After a block, another branch of a `together`."},
      {"or", after_value | after_block, "a or b", "True if either is. After a block, another branch of a `race`."},
  };
  return table;
}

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

}  // namespace gfc::sbl
