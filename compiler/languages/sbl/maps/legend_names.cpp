#include "languages/sbl/maps/legend_names.h"

#include <algorithm>

namespace gfc::sbl {
namespace {

using runtime::sbl::MapPlace;
using runtime::sbl::MapValue;

/// Follows a legend's values by the types that they are for, as far as they fit those.
class LegendWalk {
 public:
  LegendWalk(const Program& program, const MapLocator& locate, std::vector<Reference>& references)
      : program_(program), locate_(locate), references_(references) {}

  void add_entry(const MapValue& entry) {
    const Monster* monster = monster_in_legend(program_, entry.word);
    if (monster == nullptr) return;
    refer(entry.place, monster->written->name);
    for (const MapValue& part : entry.parts) {
      const Symbol* parameter = monster->value(part.name);
      if (parameter == nullptr) continue;
      refer(part.name_place, parameter->name);
      if (parameter->type) add_value(part, *parameter->type);
    }
  }

 private:
  void refer(MapPlace place, Span declaration) {
    if (const Span name = locate_(place); name.text() == declaration.text())
      references_.push_back({Reference::Kind::use, name, declaration});
  }

  void add_value(const MapValue& value, Type type) {
    const ir::TypeInfo& info = program_.tables.types[type];
    if (info.kind == SBL_STRUCT) {
      add_fields(value, info);
    } else if (info.kind == SBL_ARRAY || info.kind == SBL_LIST) {
      for (const MapValue& element : value.parts) add_value(element, info.element);
    } else if (const auto owner = program_.state_types.find(type); owner != program_.state_types.end()) {
      add_member(value, owner->second->state_type);
    } else if (const auto named = std::ranges::find(program_.enums, type, &NamedType::type);
               named != program_.enums.end()) {
      add_member(value, *named);
    }
  }

  void add_fields(const MapValue& value, const ir::TypeInfo& structure) {
    refer(value.place, structure.span);
    for (std::size_t i = 0; i < value.parts.size(); ++i) {
      const MapValue& part = value.parts[i];
      const auto field = part.name.empty() ? structure.fields.begin() + std::min(i, structure.fields.size())
                                           : std::ranges::find(structure.fields, part.name, &ir::TypeInfo::Field::name);
      if (field == structure.fields.end()) continue;
      if (!part.name.empty()) refer(part.name_place, field->span);
      add_value(part, field->type);
    }
  }

  /// `calm`, or `Mood.calm`.
  void add_member(const MapValue& value, const NamedType& type) {
    const auto [line, begin, end] = value.place;
    const std::size_t start = value.word.rfind('.') + 1;
    if (start > 0) refer({line, begin, begin + start - 1}, type.name);
    if (const auto member = type.members.find(std::string_view(value.word).substr(start)); member != type.members.end())
      refer({line, begin + start, end}, type.member_names[member->second]);
  }

  const Program& program_;
  const MapLocator& locate_;
  std::vector<Reference>& references_;
};

}  // namespace

const Monster* monster_in_legend(const Program& program, std::string_view name) {
  const auto found =
      std::ranges::find(program.parents_first, name, [](const Monster* each) { return each->written->name.text(); });
  return found != program.parents_first.end() ? *found : nullptr;
}

void add_legend_references(const Program& program, const runtime::sbl::ArenaMap& map, const MapLocator& locate,
                           std::vector<Reference>& references) {
  LegendWalk walk(program, locate, references);
  for (const auto& [letter, entry] : map.legend) walk.add_entry(entry);
}

}  // namespace gfc::sbl
