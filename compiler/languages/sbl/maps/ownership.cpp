#include "languages/sbl/maps/ownership.h"

#include <algorithm>
#include <set>

#include "languages/sbl/settings.h"
#include "languages/sbl/syntax/spellings.h"
#include "support/failure.h"
#include "support/text.h"

namespace gfc::sbl {
namespace {

constexpr std::size_t lines_sampled = 32;

bool looks_like_map_line(std::string_view line) {
  if (is_among(line.substr(0, line.find_first_of(" \t")), {"walk", "wait", "shoot", "shout", "repeat"})) return true;
  const auto is_capital = [](char c) { return c >= 'A' && c <= 'Z'; };
  if (is_capital(line.front()) && trimmed(line.substr(1)).starts_with('=')) return true;
  const auto is_cell = [&](char c) { return is_capital(c) || c == '#' || c == '.' || c == '@'; };
  const auto is_stray = [&](char c) { return c > ' ' && c <= '~' && !is_cell(c); };
  return line.find_first_of("#.@") != std::string_view::npos &&
         std::ranges::count_if(line, is_cell) > std::ranges::count_if(line, is_stray);
}

/// How many of the map's letters stand for a monster of these sources.
std::ptrdiff_t letters_cast(const runtime::sbl::ArenaMap& map, const std::set<char>& letters,
                            const std::vector<Source>& sources) {
  return std::ranges::count_if(letters, [&](char letter) {
    return std::ranges::any_of(sources, [&](const Source& source) {
      return std::ranges::any_of(source.syntax.monsters, [&](const syntax::Monster& monster) {
        return map.stands_for(letter, monster.name.text());
      });
    });
  });
}

/// Empty unless it can be read, uses the arena and has a monster. Its own check reports what is wrong with it.
std::vector<Source> arena_sources(const Path& path, Context& context) {
  try {
    const SourceFile* file = context.files.source(path);
    if (file == nullptr || !require_text(*file, context.diagnostics)) return {};
    std::vector<Source> sources = read_sources(*file, context);
    const auto has_monsters = [](const Source& source) { return !source.syntax.monsters.empty(); };
    if (std::ranges::any_of(sources, &Source::is_built_in) && std::ranges::any_of(sources, has_monsters))
      return sources;
    return {};
  } catch (const Failure&) {
    return {};
  }
}

}  // namespace

bool looks_like_arena_map(const SourceFile& file) {
  std::size_t sampled = 0, fitting = 0;
  for (std::uint32_t number = 1; number <= file.line_count() && sampled < lines_sampled; ++number) {
    const std::string_view whole = file.line(number).text(), line = trimmed(whole.substr(0, whole.find("//")));
    if (line.empty()) continue;
    ++sampled;
    if (looks_like_map_line(line)) ++fitting;
    if (fitting == 0) return false;
  }
  return sampled > 0 && 2 * fitting >= sampled && file.is_plain_text();
}

std::vector<Path> sources_near(const Path& map, Files& files) {
  if (std::optional<Path> own = files.sibling(map, ".sbl")) return {std::move(*own)};
  std::vector<Path> sources;
  for (const Path& folder : {map.parent_path(), map.parent_path().parent_path()}) {
    for (const Folder::Entry& entry : files.folder(folder).entries()) {
      if (!entry.is_folder && !entry.name.starts_with('.') && extension_of(entry.name) == ".sbl")
        sources.push_back(folder / entry.name);
    }
    if (!sources.empty()) break;
  }
  return sources;
}

std::vector<Source> sources_for(const Path& path, const runtime::sbl::ArenaMap* map, Context& context) {
  std::set<char> letters;
  if (map != nullptr) {
    for (const auto& start : map->starts) letters.insert(start.letter);
    for (const auto& [letter, entry] : map->legend) letters.insert(letter);
  }
  std::vector<Source> best;
  std::vector<Diagnostic> its_mistakes;
  std::ptrdiff_t most = -1;
  for (const Path& candidate : sources_near(path, context.files)) {
    Context apart = apart_from(context);
    std::vector<Source> sources = arena_sources(candidate, apart);
    // Without a map to go by, the one that takes in the most modules is the likeliest.
    const std::ptrdiff_t score = map != nullptr ? letters_cast(*map, letters, sources) : std::ssize(sources);
    if (sources.empty() || score <= most) continue;
    most = score;
    best = std::move(sources);
    its_mistakes = apart.diagnostics.take();
  }
  for (Diagnostic& each : its_mistakes) context.diagnostics.add(std::move(each));
  return best;
}

}  // namespace gfc::sbl
