#include "languages/film/check/tag_index.h"

#include "languages/film/codes.h"
#include "support/text.h"

namespace gfc::film {

bool can_be_tag(std::string_view text) {
  if (text.empty() || text != printable(text) || same_ignoring_case(text, not_connected)) return false;
  for (; !text.empty(); text.remove_prefix(first_code_point(text).size)) {
    const char32_t c = first_code_point(text).value;
    if (is_unusual_space(c) || std::u32string_view(U" #\"“”„").find(c) != std::u32string_view::npos) return false;
  }
  return true;
}

void drop_duplicates(Records& records, Diagnostics& diagnostics) {
  std::unordered_map<std::string, Span> seen;
  std::vector<Record> kept;
  for (Record& record : records.all) {
    if (const auto [first, is_new] = seen.emplace(record.tag.name, record.tag.span); is_new) {
      kept.push_back(std::move(record));
    } else {
      diagnostics.report(codes::film::duplicate_tag, record.tag.span, "`{}` is given twice", excerpt(record.tag.name))
          .relate(first->second, "it is first given here");
    }
  }
  records.all = std::move(kept);
}

TagIndex::TagIndex(const Records& records) : may_lack_some_(records.may_lack_some) {
  for (std::size_t i = 0; i < records.all.size(); ++i) positions_.emplace(records.all[i].tag.name, i);
}

std::optional<std::size_t> TagIndex::find(const std::string& name) const {
  const auto found = positions_.find(name);
  return found == positions_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::size_t> TagIndex::resolve(const Tag& tag, std::string_view place, Diagnostics& diagnostics) const {
  const auto position = find(tag.name);
  if (!position && !may_lack_some_) {
    diagnostics.report(codes::film::unknown_tag, tag.span, "`{}` is not in {}", excerpt(tag.name), place)
        .suggest_declared(diagnostics.candidates(positions_));
  }
  return position;
}

}  // namespace gfc::film
