#pragma once

#include <set>

#include "core/language.h"
#include "languages/sba/check/contents.h"
#include "languages/sba/model.h"

namespace gfc::sba {

/// Looks for a dictionary's pictures and sounds, and into them. A file's flaw is reported once, where it is first
/// named, or else at the file.
class AssetChecker {
 public:
  AssetChecker(const Contents& contents, Context& context) : contents_(contents), context_(context) {}

  void check(const Script& script);
  void check(const Character& character);
  /// The files that nothing has named, and the gaps among variants.
  void check_the_rest();

 private:
  void check_named(const Shelf& shelf, const std::string& file, Span span);
  void check_emotion(const std::string& emotion, Span span);
  void check_bursts(const Shelf& shelf, Span span);
  void check_variants(std::string_view sound);
  void look_into(const Path& path, std::optional<Span> named_at = std::nullopt);
  /// Null if the sound has none.
  const Path* first_variant(std::string_view sound) const;
  bool has_a_variant(std::string_view sound) const { return first_variant(sound) != nullptr; }

  const Contents& contents_;
  Context& context_;
  /// The paths are the shelves' own.
  std::set<const Path*> looked_into_;
  std::set<const Shelf*> searched_for_bursts_;
};

}  // namespace gfc::sba
