#include "engine/casting.h"

#include "base/text.h"
#include "sbl/codes.h"

namespace gfc::engine {
namespace {

using runtime::sbl::ArenaMap;

Span span_of(const SourceFile& file, runtime::sbl::MapPlace place) {
  const Span line = file.line(static_cast<std::uint32_t>(place.line) + 1);
  return line.of(line.text().substr(place.begin, place.end - place.begin));
}

}  // namespace

std::optional<ArenaMap> read_map(const SourceFile& file, Diagnostics& diagnostics) {
  std::vector<std::string_view> lines;
  for (std::uint32_t number = 1; number <= file.line_count(); ++number) lines.push_back(file.line(number).text());
  try {
    return ArenaMap::read(lines);
  } catch (const runtime::sbl::MapError& error) {
    diagnostics.report(codes::sbl::bad_map, span_of(file, error.place), "{}", error.what());
    return std::nullopt;
  }
}

std::vector<std::size_t> cast_map(const ArenaMap& map, const SourceFile& file, const sbl::Checked& checked,
                                  Diagnostics& diagnostics) {
  std::map<char, std::size_t> by_letter;
  std::vector<std::size_t> kinds;
  for (const ArenaMap::Start& start : map.starts) {
    const auto [kind, is_new] = by_letter.try_emplace(start.letter);
    std::vector<std::string> names;
    for (std::size_t i = 0; is_new && i < checked.monsters().size(); ++i) {
      if (!map.stands_for(start.letter, checked.monsters()[i].name)) continue;
      names.push_back(formatted("`{}`", checked.monsters()[i].name));
      kind->second = i;
    }
    if (is_new && names.empty()) {
      diagnostics.report(codes::sbl::bad_map, span_of(file, start.place),
                         "`{}` stands for none of the monsters, which are {}", start.letter,
                         listed(names_in(checked.monsters()), "and"));
    } else if (names.size() > 1) {
      diagnostics.report(codes::sbl::bad_map, span_of(file, start.place),
                         "`{0}` could be {1}; add a line such as `{0} = {2}`", start.letter, listed(names, "or"),
                         checked.monsters()[kind->second].name);
    }
    kinds.push_back(kind->second);
  }
  return kinds;
}

}  // namespace gfc::engine
