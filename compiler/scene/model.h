#pragma once

#include <string>
#include <vector>

#include <gfc/scene.h>

#include "base/source.h"
#include "scene/schema.h"

/// One scene file's typed form.
namespace gfc::scene {

using runtime::scene::Value;

struct Field {
  const KeySchema* schema;
  Value value;
  /// The item that gives it; absent for a default.
  std::optional<Span> span;
};

struct Entry {
  const LineSchema* schema;
  Span span;
  /// In the order of the schema.
  std::vector<Field> fields;
  /// The only timeblocks in which it counts; empty where it always does.
  std::vector<std::string> timeblocks;

  const Field* find(std::string_view key) const {
    for (const Field& field : fields) {
      if (field.schema->name == key) return &field;
    }
    return nullptr;
  }
};

struct Section {
  const SectionSchema* schema;
  runtime::sheep::Condition condition;
  std::vector<Entry> entries;
};

struct Scene {
  const SourceFile* source;
  /// Empty for a generic file.
  std::string timeblock;
  std::vector<Section> sections;
};

}  // namespace gfc::scene
