#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <gfc/film_format.h>

namespace gfc::film {

namespace format = runtime::film_format;

/// One for each layout of playlist record.
enum class Kind {
  shot,
  hyper,
  lead_in,
  skip_lead_in,
  lead_out,
  loop,
  burn,
  count,
  switch_,
  censor,
  relay,
  change_disk,
  terminal
};

struct KindInfo {
  Kind kind;
  std::string_view noun;
  /// Its TYPE and RULE in a master list. Only films have a rule.
  std::string_view type;
  std::string_view rule;
  std::size_t least_links;
  std::size_t most_links;
  format::FilmType film_type;
  format::Rule rule_number;
  format::ControlType control_type;

  bool is_film() const { return !rule.empty(); }
};

std::span<const KindInfo> all_kinds();
const KindInfo& info(Kind kind);

/// What a part in a drawing stands for.
struct PartType {
  Kind kind;
  std::size_t most_links;
};

/// Takes a part's name or a master list's type, in upper case.
std::optional<PartType> find_part_type(std::string_view name);
std::vector<std::string> part_type_names();

}  // namespace gfc::film
