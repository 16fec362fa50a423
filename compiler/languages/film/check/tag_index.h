#pragma once

#include <unordered_map>

#include "core/diagnostics.h"
#include "languages/film/syntax/syntax.h"

namespace gfc::film {

/// Whether AXI and MLF can spell it.
bool can_be_tag(std::string_view text);

/// Reports each record whose tag an earlier one has, and removes it.
void drop_duplicates(Records& records, Diagnostics& diagnostics);

/// Finds records by tag.
class TagIndex {
 public:
  explicit TagIndex(const Records& records);

  std::optional<std::size_t> find(const std::string& name) const;
  /// Reports a tag that is not there, as "`TAG` is not in `place`".
  std::optional<std::size_t> resolve(const Tag& tag, std::string_view place, Diagnostics& diagnostics) const;

 private:
  std::unordered_map<std::string, std::size_t> positions_;
  bool may_lack_some_;
};

}  // namespace gfc::film
