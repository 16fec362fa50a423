#pragma once

#include <span>

#include "core/parse_context.h"
#include "languages/sba/model.h"

namespace gfc::sba {

struct MetadataKey {
  enum class Kind { type, trait, picture, pivot };

  std::string name;
  Kind kind;
  /// Of the trait or the part.
  std::size_t index;
  /// Markdown.
  std::string description;
  /// The specification's names for it.
  std::vector<std::string_view> aliases;
};

std::span<const MetadataKey> metadata_keys();
/// By any of its names, however its words are parted; null if there is none.
const MetadataKey* find_key(std::string_view written);

/// Parses a .meta file and checks it by itself, with no look at the pictures.
Character check_character(const SourceFile& source, ParseContext& context);

}  // namespace gfc::sba
