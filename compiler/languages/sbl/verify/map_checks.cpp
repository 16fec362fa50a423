#include "languages/sbl/verify/map_checks.h"

#include <algorithm>

#include <gfc/detail/descriptors.h>
#include <gfc/map_parameters.h>

#include "ir/abi/declarations.h"
#include "languages/sbl/codes.h"
#include "support/text.h"

namespace gfc::sbl {

using runtime::sbl::ArenaMap;
using runtime::sbl::MapError;
using runtime::sbl::MapValue;

namespace {

void report_unknown_monster(const Compiled& compiled, const MapValue& entry, const MapLocator& locate,
                            Diagnostics& diagnostics) {
  diagnostics.report(codes::sbl::bad_map, locate(entry.place), "there is no monster `{}`", excerpt(entry.word))
      .suggest_declared(names_in(compiled.monsters()));
}

/// For the first start that has its letter. Gives 0 after an error.
std::size_t cast_letter(const Compiled& compiled, const ArenaMap& map, const ArenaMap::Start& start,
                        const MapLocator& locate, Diagnostics& diagnostics) {
  const std::span monsters = compiled.monsters();
  const MapValue* entry = map.legend.contains(start.letter) ? &map.legend.at(start.letter) : nullptr;
  std::size_t kind = 0;
  std::vector<std::string> names;
  for (std::size_t i = 0; i < monsters.size(); ++i) {
    if (!map.stands_for(start.letter, monsters[i].name)) continue;
    names.push_back(formatted("`{}`", monsters[i].name));
    kind = i;
  }
  if (names.empty() && entry != nullptr) {
    report_unknown_monster(compiled, *entry, locate, diagnostics);
  } else if (names.empty()) {
    diagnostics.report(codes::sbl::bad_map, locate(start.place), "`{}` stands for none of the monsters, which are {}",
                       start.letter, listed(names_in(monsters), "and"));
  } else if (names.size() > 1) {
    diagnostics.report(codes::sbl::bad_map, locate(start.place), "`{0}` could be {1}; add a line such as `{0} = {2}`",
                       start.letter, listed(names, "or"), monsters[kind].name);
  } else if (const auto missing = missing_parameters(compiled.whole, monsters[kind], entry); !missing.empty()) {
    diagnostics.report(codes::sbl::bad_map, locate(entry != nullptr ? entry->place : start.place),
                       "`{1}` needs its {2}, in a line such as `{0} = {1}(name = value)`", start.letter,
                       monsters[kind].name, listed(missing, "and"));
  }
  return kind;
}

/// Throws MapError where a handle is given someone of another kind. The value must otherwise fit the type.
void check_handles(const ir::Module& module, const ArenaMap& map, const MapValue& value, ir::Type type) {
  const ir::TypeInfo& info = module.types[type];
  for (std::size_t i = 0; i < value.parts.size(); ++i) {
    const MapValue& part = value.parts[i];
    const auto field = part.name.empty() ? info.fields.begin() + std::min(i, info.fields.size())
                                         : std::ranges::find(info.fields, part.name, &ir::TypeInfo::Field::name);
    check_handles(module, map, part,
                  info.kind == SBL_STRUCT && field != info.fields.end() ? field->type : info.element);
  }
  if (info.kind != SBL_ENTITY || type == ir::Type::entity || value.word == "none") return;
  const auto fits = [&](const ir::Monster& monster) {
    return map.stands_for(value.word.front(), monster.name) &&
           (monster.name == info.name || std::ranges::count(monster.ancestors, info.name) != 0);
  };
  if (value.word == "player" || std::ranges::none_of(module.monsters, fits))
    throw MapError(value.place, formatted("this must be a `{}`, which `{}` is not", info.name, value.word));
}

}  // namespace

MapLocator locator_in(const SourceFile& map) {
  return [&map](runtime::sbl::MapPlace place) {
    const Span line = map.line(static_cast<std::uint32_t>(place.line) + 1);
    return line.of(line.text().substr(place.begin, place.end - place.begin));
  };
}

std::optional<ArenaMap> read_map(const SourceFile& file, Diagnostics& diagnostics) {
  std::vector<std::string_view> lines;
  for (std::uint32_t number = 1; number <= file.line_count(); ++number) lines.push_back(file.line(number).text());
  try {
    return ArenaMap::read(lines);
  } catch (const MapError& error) {
    diagnostics.report(codes::sbl::bad_map, locator_in(file)(error.place), "{}", error.what());
    return std::nullopt;
  }
}

std::vector<std::size_t> cast_map(const Compiled& compiled, const ArenaMap& map, const MapLocator& locate,
                                  Diagnostics& diagnostics) {
  std::map<char, std::size_t> by_letter;
  std::vector<std::size_t> kinds;
  for (const ArenaMap::Start& start : map.starts) {
    const auto [kind, is_new] = by_letter.try_emplace(start.letter);
    if (is_new) kind->second = cast_letter(compiled, map, start, locate, diagnostics);
    kinds.push_back(kind->second);
  }
  return kinds;
}

void check_whole_map(const Compiled& compiled, const ArenaMap& map, const MapLocator& locate,
                     Diagnostics& diagnostics) {
  check_legend(compiled.whole, map, locate, diagnostics);
  cast_map(compiled, map, locate, diagnostics);
  for (const auto& [letter, entry] : map.legend) {
    if (std::ranges::count(map.starts, letter, &ArenaMap::Start::letter) == 0 &&
        std::ranges::count(compiled.monsters(), entry.word, &ir::Monster::name) == 0)
      report_unknown_monster(compiled, entry, locate, diagnostics);
  }
}

void check_legend(const ir::Module& module, const ArenaMap& map, const MapLocator& locate, Diagnostics& diagnostics) {
  for (const auto& [letter, entry] : map.legend) {
    const auto monster = std::ranges::find(module.monsters, entry.word, &ir::Monster::name);
    if (monster == module.monsters.end() || entry.parts.empty()) continue;
    ir::FileDeclarations declarations(module, {});
    declarations.add_kind(*monster);
    const runtime::bytecode::Descriptors descriptors(declarations.file);
    const auto require_on_map = [&](const MapValue& name) -> sbl_entity {
      const std::ptrdiff_t others = std::ranges::count(map.starts, name.word.front(), &ArenaMap::Start::letter) -
                                    (name.word.front() == letter ? 1 : 0);
      if (name.word != "player" && others <= 0)
        throw MapError(name.place, formatted("the map has no other `{}`", name.word));
      return 0;
    };
    try {
      runtime::sbl::ParameterValues parameters(descriptors.kinds.front());
      if (const auto mistake = runtime::sbl::MapParameters{module.tick_rate, require_on_map}.add(entry, parameters))
        throw_map_error(*mistake);
      const std::vector<ir::Field> declared = module.parameters_of(*monster);
      for (const MapValue& part : entry.parts)
        check_handles(module, map, part, std::ranges::find(declared, part.name, &ir::Field::name)->type);
    } catch (const MapError& error) {
      Diagnostic& diagnostic =
          diagnostics.report(codes::sbl::bad_map, locate(error.place), "{}", printable(error.what()));
      const auto is_its_name = [&](const MapValue& part) {
        return !part.name.empty() && part.name_place.begin == error.place.begin;
      };
      if (std::ranges::any_of(entry.parts, is_its_name))
        diagnostic.suggest_declared(names_in(module.parameters_of(*monster)));
    }
  }
}

std::vector<std::string> missing_parameters(const ir::Module& module, const ir::Monster& monster,
                                            const MapValue* entry) {
  std::vector<std::string> missing;
  for (const ir::Field& parameter : module.parameters_of(monster)) {
    const bool is_given = entry != nullptr && std::ranges::count(entry->parts, parameter.name, &MapValue::name) != 0;
    if (!is_given && !parameter.default_value.is_constant()) missing.push_back(formatted("`{}`", parameter.name));
  }
  return missing;
}

}  // namespace gfc::sbl
