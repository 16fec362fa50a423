#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <gfc/film_format.h>

namespace gfc::film {

namespace format = runtime::film_format;

using format::Kind;

/// A kind's words, beside its layout.
struct KindInfo : format::Layout {
  std::string_view noun;
  /// Whole sentences.
  std::string_view meaning;
  /// Its TYPE and RULE in a master list. Only films have a rule.
  std::string_view type;
  std::string_view rule;
};

std::span<const KindInfo> all_kinds();
const KindInfo& info(Kind kind);
/// "the loop `DOORS`".
std::string describe(Kind kind, std::string_view tag);

/// What a part in a drawing stands for.
struct PartType {
  Kind kind;
  std::size_t most_links;
};

/// Takes a part's name or a master list's type, in upper case.
std::optional<PartType> find_part_type(std::string_view name);
std::vector<std::string> part_type_names();

}  // namespace gfc::film
