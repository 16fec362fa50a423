#include "film/kinds.h"

#include <array>

#include "base/text.h"

namespace gfc::film {
namespace {

using format::ControlType;
using format::FilmType;
using format::Rule;

constexpr KindInfo controller(Kind kind, std::string_view noun, std::string_view type, std::size_t least_links,
                              std::size_t most_links, ControlType control_type) {
  return {kind, noun, type, "", least_links, most_links, {}, Rule::none, control_type};
}

/// In the order of Kind.
constexpr std::array kinds{
    KindInfo{Kind::shot, "shot", "SHOT", "NONE", 1, 1, FilmType::shot, Rule::none},
    KindInfo{Kind::hyper, "hyper", "SHOT", "HYPER", 2, 2, FilmType::shot, Rule::hyper},
    KindInfo{Kind::lead_in, "lead-in", "LEADIN", "NONE", 1, 1, FilmType::lead_in, Rule::none},
    KindInfo{Kind::skip_lead_in, "lead-in", "LEADIN", "SKIP", 1, 1, FilmType::lead_in, Rule::skip},
    KindInfo{Kind::lead_out, "lead-out", "LEADOUT", "NONE", 1, 1, FilmType::lead_out, Rule::none},
    KindInfo{Kind::loop, "loop", "LOOP", "NONE", 3, 3, FilmType::loop, Rule::none},
    controller(Kind::burn, "burn", "BURN", 2, 16, ControlType::burn),
    controller(Kind::count, "count", "COUNT", 1, 255, ControlType::count),
    controller(Kind::switch_, "switch", "SWITCH", 2, 255, ControlType::switch_),
    controller(Kind::censor, "censor", "CENSOR", 4, 4, ControlType::censor),
    controller(Kind::relay, "relay", "RELAY", 2, 2, ControlType::relay),
    controller(Kind::change_disk, "disk change", "CHANGEDISK", 1, 1, ControlType::change_disk),
    controller(Kind::terminal, "terminal", "TERMINAL", 0, 1, ControlType::terminal),
};

struct Part {
  std::string_view name;
  Kind kind;
  /// 0: as many as its kind may have.
  std::size_t most_links = 0;
};

constexpr std::array parts{
    Part{"SC", Kind::shot},          Part{"SCENE", Kind::shot},       Part{"HY", Kind::hyper},
    Part{"HYPER", Kind::hyper},      Part{"LDI", Kind::lead_in},      Part{"MLDI", Kind::skip_lead_in},
    Part{"LDO", Kind::lead_out},     Part{"LP", Kind::loop},          Part{"BN", Kind::burn},
    Part{"CT", Kind::count},         Part{"SIG_GEN", Kind::count, 1}, Part{"SW", Kind::switch_},
    Part{"RELAY SPDT", Kind::relay}, Part{"CD", Kind::change_disk},   Part{"JUMPER", Kind::terminal},
};

}  // namespace

std::span<const KindInfo> all_kinds() { return kinds; }

const KindInfo& info(Kind kind) { return kinds.at(static_cast<std::size_t>(kind)); }

std::optional<PartType> find_part_type(std::string_view name) {
  for (const Part& part : parts) {
    if (part.name == name)
      return PartType{part.kind, part.most_links != 0 ? part.most_links : info(part.kind).most_links};
  }
  for (const KindInfo& kind : kinds) {
    if (kind.type == name) return PartType{kind.kind, kind.most_links};
  }
  return std::nullopt;
}

std::vector<std::string> part_type_names() {
  std::vector<std::string> names = names_in(parts);
  for (const KindInfo& kind : kinds) names.emplace_back(kind.type);
  return names;
}

}  // namespace gfc::film
