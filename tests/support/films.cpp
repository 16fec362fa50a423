#include "support/films.h"

#include "support/examples.h"
#include "support/format.h"
#include "support/text.h"

namespace gfc::test {

std::string record(const std::string& tag, std::string_view kind, const std::vector<std::string>& links,
                   std::string_view rest) {
  const std::string_view type = kind == "HYPER"  ? "SHOT\nRULE HYPER\nDATA 0 9 \"\" 1"
                                : kind == "SKIP" ? "LEADIN\nRULE SKIP"
                                                 : kind;
  const bool is_film = type.starts_with("SHOT") || type.starts_with("LEAD") || type == "LOOP";
  return formatted("{} {}\nTYPE {}\nLINK {}\n{}\n", is_film ? "FILM" : "CONTROL", tag, type, joined(links, " "), rest);
}

std::string large_film(Plot plot, bool has_memory) {
  constexpr int keys = 40;
  constexpr int shots_in_a_row = 15;
  std::string ways, doors;
  for (int key = 0; key < keys; ++key) {
    const auto tag = [&](std::string_view name) { return formatted("{}{}", name, key); };
    const auto shots = [&](std::string_view name, const std::string& after) {
      std::string text;
      for (int shot = 0; shot < shots_in_a_row; ++shot) {
        const std::string next = shot + 1 == shots_in_a_row ? after : formatted("{}_{}", tag(name), shot + 1);
        text += record(shot == 0 ? tag(name) : formatted("{}_{}", tag(name), shot), "SHOT", {next});
      }
      return text;
    };
    const std::string next_fork = key + 1 == keys ? "door0" : formatted("fork{}", key + 1);
    const std::string next_door = key + 1 == keys ? "END" : formatted("door{}", key + 1);
    const bool closes = plot == Plot::rooms_that_close;
    const std::string onward = plot == Plot::rooms || closes ? "fork0" : next_fork;
    ways += record(tag("fork"), "LOOP", {tag("way"), next_fork, next_fork});
    ways += closes ? record(tag("way"), has_memory ? "COUNT" : "HYPER", {tag("room"), onward})
                   : record(tag("way"), "SHOT", {tag("room")});
    ways += shots("room", tag("look")) + record(tag("look"), "LOOP", {tag("key"), onward, onward}) +
            record(tag("key"), "COUNT", {onward});
    doors += has_memory ? record(tag("door"), "RELAY", {tag("shut"), tag("open")}, "DATA " + tag("key"))
                        : record(tag("door"), "HYPER", {tag("shut"), tag("open")});
    doors += shots("shut", plot == Plot::road ? next_door : closes ? "END" : "fork0") + shots("open", next_door);
  }
  return ways + doors;
}

std::string with_personality(const std::string& film) {
  std::string text;
  for (int ask = 0; ask < 3; ++ask) {
    const std::string next = ask == 2 ? "fork0" : formatted("quiz{}", ask + 1);
    text += record(formatted("quiz{}", ask), "LOOP", {next, next, next},
                   "TRACK 0 1 \"\" \"\" a+5\nTRACK 0 1 \"\" \"\" b+5");
  }
  return text + replaced(film, "LINK END", "LINK temper") +
         record("temper", "SWITCH", {"bold", "kind", "shy"}, "DATA a+20\nDATA b+20\nDATA c+1") +
         record("bold", "SHOT", {"END"}) + record("kind", "SHOT", {"END"}) + record("shy", "SHOT", {"END"});
}

std::string chapters() {
  constexpr int count = 9;
  std::string text;
  for (int chapter = 0; chapter < count; ++chapter) {
    const auto tag = [&](std::string_view name) { return formatted("{}{}", name, chapter); };
    const auto track = [&](int way) {
      return formatted("TRACK 0 1 \"\" \"\" {}+{} points+{}\n", "abcde"[(chapter + 2 * way) % 5],
                       1 + (chapter * 7 + way * 5) % 11, way);
    };
    const std::string next = chapter + 1 == count ? "temper" : formatted("ask{}", chapter + 1);
    text += record(tag("ask"), "LOOP", {tag("left"), tag("right"), tag("idle")}, track(0) + track(1)) +
            record(tag("left"), "SHOT", {next}, track(2)) +
            record(tag("right"), "HYPER", {next, tag("idle")}, track(3)) +
            record(tag("idle"), "SHOT", {next}, track(4));
  }
  return text + record("temper", "SWITCH", {"bold", "kind", "shy"}, "DATA a+40 d+20\nDATA b+40 e+20\nDATA c+45") +
         record("bold", "SHOT", {"END"}) + record("kind", "SHOT", {"END"}) + record("shy", "SHOT", {"END"});
}

}  // namespace gfc::test
