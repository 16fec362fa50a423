#include "languages/film/kinds.h"

#include <array>

#include "support/format.h"
#include "support/text.h"

namespace gfc::film {
namespace {

using format::layout_of;

/// In the order of Kind.
constexpr std::array kinds{
    KindInfo{layout_of(Kind::shot), "shot", "A piece of film.", "SHOT", "NONE"},
    KindInfo{layout_of(Kind::hyper), "hyper",
             "A shot that takes its first link if the viewer clicks often enough in time, and else its second.", "SHOT",
             "HYPER"},
    KindInfo{layout_of(Kind::lead_in), "lead-in", "A film that opens a scene.", "LEADIN", "NONE"},
    KindInfo{layout_of(Kind::skip_lead_in), "lead-in",
             "A film that opens a scene, whose shots are skipped when it is entered the same way again.", "LEADIN",
             "SKIP"},
    KindInfo{layout_of(Kind::lead_out), "lead-out", "A film that closes a scene.", "LEADOUT", "NONE"},
    KindInfo{layout_of(Kind::loop), "loop",
             "A film at which the viewer picks link A or B, or else the default is taken.", "LOOP", "NONE"},
    KindInfo{layout_of(Kind::burn), "burn",
             "Takes the link whose profile is nearest to the viewer's, and never that one again.", "BURN"},
    KindInfo{layout_of(Kind::count), "count", "Takes its links in turn, and then keeps to the last.", "COUNT"},
    KindInfo{layout_of(Kind::switch_), "switch", "Takes the link whose profile is nearest to the viewer's.", "SWITCH"},
    KindInfo{layout_of(Kind::censor), "censor", "Takes the link for the parental rating.", "CENSOR"},
    KindInfo{layout_of(Kind::relay), "relay",
             "Watches a count, and takes its first link until that count is used up, then its second.", "RELAY"},
    KindInfo{layout_of(Kind::change_disk), "disk change", "Asks for another disk.", "CHANGEDISK"},
    KindInfo{layout_of(Kind::terminal), "terminal", "The start of the film, or an end.", "TERMINAL"},
};

struct PartName {
  std::string_view name;
  Kind kind;
  /// 0: as many as its kind may have.
  std::size_t most_links = 0;
};

constexpr std::array parts{
    PartName{"SC", Kind::shot},          PartName{"SCENE", Kind::shot},       PartName{"HY", Kind::hyper},
    PartName{"HYPER", Kind::hyper},      PartName{"LDI", Kind::lead_in},      PartName{"MLDI", Kind::skip_lead_in},
    PartName{"LDO", Kind::lead_out},     PartName{"LP", Kind::loop},          PartName{"BN", Kind::burn},
    PartName{"CT", Kind::count},         PartName{"SIG_GEN", Kind::count, 1}, PartName{"SW", Kind::switch_},
    PartName{"RELAY SPDT", Kind::relay}, PartName{"RELAY_SPDT", Kind::relay}, PartName{"CD", Kind::change_disk},
    PartName{"JUMPER", Kind::terminal},
};

}  // namespace

std::span<const KindInfo> all_kinds() { return kinds; }

const KindInfo& info(Kind kind) { return kinds.at(static_cast<std::size_t>(kind)); }

std::string describe(Kind kind, std::string_view tag) {
  return formatted("the {} `{}`", info(kind).noun, with_control_pictures(shortened(tag)));
}

std::optional<PartType> find_part_type(std::string_view name) {
  for (const PartName& part : parts) {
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
