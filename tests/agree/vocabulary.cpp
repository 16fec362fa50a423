#include "agree/vocabulary.h"

#include "support/format.h"

namespace gfc::test {
namespace {

constexpr std::string_view common_declarations = R"(enum Mood { calm, wary, angry }
struct Pair { a: int = 1, is_on: bool = true, how: Mood = Mood.wary }
struct Pack { pair: Pair, items: [int; ..3], n: int = 7 }
extern var health: int
extern var alert: bool
extern var mood: Mood
extern var seen: [int; len(Mood)]
extern var bag: [int; ..3]
extern let target: entity
extern fn owe() -> int
extern fn repay(debt: int)
extern action rest(amount: int)
extern action jog(amount: int) cancellable
extern action hum(amount: int) suspendable
extern action ask(amount: int) -> int cancellable suspendable
extern event hurt(amount: int, hard: bool)
extern event ping()
event order(what: Pair, items: [int; ..3])
const few: [int; ..3] = [4, 5]
const empty: [int; ..3] = []
const pairs: [Pair; ..4] = [Pair(), Pair(2, false)]
fn as_list(items: [int; ..3]) -> [int; ..3] { return items }
fn as_pairs(items: [Pair; ..4]) -> [Pair; ..4] { return items }
fn item(items: [int; ..6], index: int = 1) -> int { return if index >= 0 and index < len(items) { items[index] } else { -1 } }
)";

constexpr std::string_view discrete_declarations = R"(extern fn chance(p: float) -> bool
extern fn random(low: int, high: int) -> int
)";

constexpr std::string_view float_declarations =
    R"(struct Threat { who: entity, is_near: bool, amount: float = 0.5, place: vec3 }
extern var rows: [[int; 80]; 2]
extern fn sense(kind: int, scale: float = 0.1, loud: bool = true) -> float
extern fn spot(of who: entity) -> vec
extern fn guess(line: text) -> Mood
extern fn reverse(all: [int; 4]) -> [int; 4]
extern fn weigh(threat: Threat, place: vec3) -> Threat
extern fn nearby(range: float) -> [entity; ..4]
extern action walk(to goal: vec) cancellable
extern action play(clip: text, speed: float) cancellable
extern action scan(items: [int; ..3]) -> Threat
extern event heard(where: vec, how: Mood)
const deserted: [entity; ..4] = []
const shares: [float; ..5] = [0.25, 0.0 / 0.0]
fn as_floats(items: [float; ..5]) -> [float; ..5] { return items }
)";

constexpr std::string_view handle_declarations = R"(const no_kin: Kin = none
const no_imp: Imp = none
fn plain(who: entity) -> entity { return who }
fn peer(who: entity) -> Kin { return if who is Kin { who as Kin } else { self as Kin } }
fn worth_of(imp: Imp) -> int { return if imp is Imp { imp.twice + imp.rank } else { 0 } }
monster Imp {
param worth: int
param rank = 2
var twice = worth * 2
start state idle { defer { print(twice) }; wait for ping; twice += rank }
}
)";

// clang-format off
const std::map<char, TypeForms>& scalar_forms() {
  static const std::map<char, TypeForms> table{
      {'i', {"int", {"0", "1", "2", "3", "7", "-1", "33", "1000003", "2147483647", "-2147483648", "0xF0F0F0F0", "0.2s"},
             {"($i + $i)", "($i - $i)", "($i * $i)", "($i / ($i | 1))", "($i % ($i | 1))", "($i << $i)", "($i >> $i)",
              "($i & $i)", "($i ^ $i)", "(-($i))", "(~$i)", "int($f)", "int($b)", "int($m)", "!abs($i)", "!min($i, $i)",
              "!clamp($i, $i, $i)", "!sign($i)", "random($i, $i)", "random(0, 9)", "$a[$i & 3]", "$g[$i & 1][$i & 1]",
              "tick", "id", "$G[$i & 1][$i & 63]", "$S.a", "$N.n", "len($l)", "len($L)", "item($l)", "seen[$m]",
              "item(index = $i & 3, items = $a)", "peer($h).tally", "peer($h).k", "peer($h).pace", "peer($h).id",
              "peer($h).tick", "worth_of($p)"},
             {"# += $i", "# -= $i", "# *= $i", "# ^= $i", "# |= $i", "# %= $i | 1", "print(#, $i, #)"},
             {"(9 / ($i & 3))", "$a[$i % 5]", "bag[$i & 1]", "$h.tally"}, {"ask($i)"}}},
      {'f', {"float", {"0.0", "-0.0", "0.1", "1.5", "-7.25", "90.0", "16777217.0", "3e38", "1e-20", "3e-39", "(0.0 / 0.0)"},
             {"($f + $f)", "($f - $f)", "($f * $f)", "($f / $f)", "($f * $f + $f)", "($i * $f)", "(-$f)", "float($i)",
              "sqrt($f)", "floor($f)", "sin($f)", "cos($f)", "atan2($f, $f)", "abs($f)", "max($f, $f)", "length($v)",
              "dot($v, $v)", "$v.y", "$F[$i & 1]", "sense($i)", "sense($i, $f, $b)", "sense(loud = $b, kind = $i)",
              "pow($f, $f)", "exp($f)", "log($f)", "tan($f)", "asin($f)", "acos($f)", "round($f)", "ceil($f)", "sign($f)",
              "lerp($f, $f, $f)", "($f % $f)", "random($f, $f)", "$w.z", "length($w)", "dot($w, $w)", "$T.amount"},
             {"# += $f", "# *= $f", "# /= $f", "# %= $f"}}},
      {'b', {"bool", {"true", "false"},
             {"($i < $i)", "($i == $i)", "($i >= $i)", "($i & 3 == 1)", "($f <= $f)", "($f != $f)", "($f > $i)", "(not $b)",
              "($b and $b)", "($b or $b)", "($m != $m)", "chance(0.4)", "chance($f)", "$B[$i & 3]", "(tick % 5 == 2)",
              "$S.is_on", "($i in $l)", "($i in $a)", "($S in $L)", "($f in $Q)", "($e in $E)", "bag.push($i)",
              "($h is Heir)", "(plain($p) is Kin)", "(peer($h).state in outer)", "peer($h).stopped"},
             {}, {}, {"(walk to $v)", "jog($i)", "hum($i)"}}},
      {'m', {"Mood", {"Mood.calm", "Mood.wary", "Mood.angry"}, {"guess($t)", "[$m, $m][$i & 1]", "$S.how"}}},
      {'t', {"text", {R"("")", R"("run")", R"("é \"?\?/ */\n")"}, {"[$t, $t][$i & 1]"}}},
      {'e', {"entity", {"none"}, {"target", "self", "plain($h)", "plain($p)", "$T.who"}}},
      {'h', {"Kin", {"no_kin"},
             {"peer($e)", "peer(target)", "(target as Kin)", "peer($e as Heir)", "peer(spawn Heir(pace = $i))",
              "(spawn Kin(tally = $i))"},
             {"peer(#).tally += $i", "peer(#).health = $i", "peer(#).bag.push($i)", "peer(#).seen[$m] = $i",
              "print(health, peer(#).bag.push($i), bag, peer(#).health)"}}},
      {'p', {"Imp", {"no_imp"}, {"($e as Imp)", "(spawn Imp(worth = $i))", "(spawn Imp(rank = $i, worth = $i))"},
             {"if # is Imp { #.twice -= $i }", "send #.ping()"}}}};
  return table;
}

const std::map<char, TypeForms>& aggregate_forms() {
  static const std::map<char, TypeForms> table{
      {'v', {"vec", {"vec(0, 0)", "vec(3, -4.5)", "vec(1.0 / 0.0, 0.3)"},
             {"vec($f, $f)", "($v + $v)", "($v * $f)", "($v / $i)", "(-$v)", "normalize($v)", "(spot of $e)", "$V[$i & 1]",
              "lerp($v, $v, $f)"},
             {"# += $v", "#.x = $f"}}},
      {'w', {"vec3", {"vec3(0, 0, 0)", "vec3(1, -2, 0.5)"},
             {"vec3($f, $f, $f)", "($w - $w)", "($f * $w)", "($w / $f)", "(-$w)", "normalize($w)", "cross($w, $w)",
              "lerp($w, $w, $f)", "$T.place"},
             {"# -= $w", "#.z = $f", "# = cross(#, $w)"}}},
      {'a', {"[int; 4]", {"[1, -2, 3, 0]"}, {"[$i, $i, 5, $i]", "!reverse($a)"}, {"#[$i & 3] = $i", "#[$i & 3] += $i",
              "for each in # { #[3] += each; print(each) }"}}},
      {'g', {"[[int; 2]; 3]", {"[[1, 2], [3, 4], [5, 6]]"}, {"[[$i, 0], [1, $i], $g[2]]"},
             {"#[1][$i & 1] = $i", "#[0] = $g[2]"}}},
      {'F', {"[float; 2]", {"[0.1, -1.0 / 0.0]", "[0.7, 2.0]"}, {"[$f, $f]"}, {"#[$i & 1] -= $f"}}},
      {'B', {"[bool; 5]", {"[true, false, false, true, true]"}, {"[$b, true, $b, false, $b]"}, {"#[$i & 3] = $b"}}},
      {'V', {"[vec; 2]", {"[vec(1, 2), vec(0.3, 0)]"}, {"[$v, $v]"}, {"#[$i & 1].y = $f", "#[0] = $v"}}},
      // Too large for LLVM to copy or zero without calling the C library.
      {'R', {"[int; 80]", {"ramp"}, {"$G[$i & 1]"}, {"#[$i & 63] = $i"}}},
      {'G', {"[[int; 80]; 2]", {"ramps"}, {"[$R, $R]"},
             {"#[$i & 1] = $R", "#[$i & 1][$i & 63] = $i", "#[$i & 1] = rows[$i & 1]"}}},
      {'S', {"Pair", {"Pair()", "Pair(5, false, Mood.angry)"}, {"Pair($i, $b)", "Pair(how = $m, a = $i)", "$N.pair"},
             {"#.a += $i", "#.is_on = $b", "# = Pair(int(#.is_on), #.a > 0)"}, {"$L[$i & 1]"}}},
      {'N', {"Pack", {"Pack(Pair(3), [8, 9])"}, {"Pack($S, $l)", "Pack(n = $i, items = [$i], pair = $S)"},
             {"#.pair = $S", "#.pair.how = $m", "#.items.push($i)", "#.items = $l"}}},
      {'T', {"Threat", {"Threat(none, true, 2, vec3(1, 2, 3))"},
             {"Threat($e, $b, $f, $w)", "Threat(place = $w, is_near = $b, who = $e)", "weigh($T, $w)"},
             {"#.amount *= $f", "#.place.y = $f", "# = weigh(#, #.place)"}, {}, {"scan($l)"}}},
      {'l', {"[int; ..3]", {"few", "empty"}, {"as_list([$i])", "as_list([$i, $i, $i])", "$N.items", "bag", "peer($h).bag"},
             {"#.push($i)", "#.push($i)", "#.clear()", "# = [$i, len(#)]", "if len(#) > 1 { #.remove($i & 1) }",
              "if len(#) > 0 { #[len(#) - 1] += $i }", "for each in # { #.push(each); print(each) }",
              "print(#, #.push($i), #)", "if len(#) > 0 { #[0] = $i }"}}},
      {'L', {"[Pair; ..4]", {"pairs"}, {"as_pairs([$S, $S])", "as_pairs([])"},
             {"#.push($S)", "if len(#) > 0 { #.push(#[0]); #.remove(0) }", "if len(#) > 1 { #[$i & 1].a = $i }"}}},
      {'Q', {"[float; ..5]", {"shares"}, {"as_floats($l)", "as_floats($F)", "as_floats([$f, $i])"}, {"#.push($f)", "# = $a"}}},
      {'E', {"[entity; ..4]", {"deserted"}, {"nearby($f)"}, {"#.push($e)", "#.clear()"}}}};
  return table;
}
// clang-format on

std::string large_constants() {
  std::string rising, falling;
  for (int i = 0; i < 80; ++i) {
    rising += formatted("{}, ", i);
    falling += formatted("{}, ", 999 - i);
  }
  return formatted("const ramp = [{}]\nconst ramps = [ramp, [{}]]\n", rising, falling);
}

bool has_only_types_of(Dialect dialect, std::string_view pattern) {
  for (std::size_t at = pattern.find('$'); at != std::string_view::npos; at = pattern.find('$', at + 1)) {
    if (types_of(dialect).find(pattern[at + 1]) == std::string_view::npos) return false;
  }
  return true;
}

}  // namespace

const TypeForms& forms_of(char type) {
  return (scalar_forms().contains(type) ? scalar_forms() : aggregate_forms()).at(type);
}

std::string_view types_of(Dialect dialect) {
  constexpr std::string_view all = "hhpiiiiibbmeaSSNllLgBffffvvwwtFVRGTQE";
  if (dialect == Dialect::discrete) return all.substr(0, all.find('f'));
  return dialect == Dialect::solitary ? all.substr(all.find('i')) : all;
}

std::vector<EventForm> events_of(Dialect dialect) {
  std::vector<EventForm> events{{"hurt", "ib"}, {"ping", ""}, {"order", "Sl"}};
  if (dialect != Dialect::discrete) events.push_back({"heard", "vm"});
  return events;
}

Patterns usable(const Patterns& patterns, Dialect dialect) {
  Patterns kept;
  for (const std::string_view pattern : patterns) {
    const bool is_marked = pattern.starts_with('!');
    if (has_only_types_of(dialect, pattern) && !(is_marked && dialect == Dialect::discrete))
      kept.push_back(pattern.substr(is_marked ? 1 : 0));
  }
  return kept;
}

std::string declarations_of(Dialect dialect) {
  std::string text(common_declarations);
  text +=
      dialect == Dialect::discrete ? std::string(discrete_declarations) : large_constants().append(float_declarations);
  return dialect == Dialect::solitary ? text : text.append(handle_declarations);
}

}  // namespace gfc::test
