#pragma once

#include <set>
#include <string>
#include <vector>

#include <gfc/scene.h>

#include "core/abandoned.h"
#include "languages/scene/schema.h"
#include "support/text.h"

/// One scene file's typed form.
namespace gfc::scene {

using runtime::scene::Value;

struct Field {
  const KeySchema* schema;
  Value value;
  /// The item that gives it; absent for a default.
  std::optional<Span> span;
  /// The value within that item.
  Span value_span;
  /// The value has been reported for what it should not hold, such as the next item.
  bool is_misread = false;

  /// The key as it is written; empty for a label.
  std::string_view key_text() const {
    const bool is_bare = *span == value_span;
    if (is_bare) return schema->type == Type::flag ? span->text() : span->at_start().text();
    return trimmed(span->text().substr(0, span->text().find('=')));
  }

  /// Empty unless the value is a text.
  std::string_view text() const {
    const auto* held = std::get_if<std::string>(&value);
    return held != nullptr ? std::string_view(*held) : "";
  }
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

  /// Empty where the key is absent.
  std::string_view text_of(std::string_view key) const {
    const Field* field = find(key);
    return field != nullptr ? field->text() : "";
  }
};

struct Section {
  const SectionSchema* schema;
  runtime::sheep::Condition condition;
  /// The condition, or else the name.
  Span span;
  /// A mistake in the condition has been reported, so what it was meant to say is unknown.
  bool is_in_doubt = false;
  std::vector<Entry> entries;
};

struct Scene {
  const SourceFile* source;
  /// Empty for a generic file.
  std::string timeblock;
  std::vector<Section> sections;
  /// Text that could not be read as it was meant. A name in it is not blamed again.
  Abandoned misread;
  /// The sections and lines of GENERAL that a typo was probably meant for. Their absence is not blamed again either.
  std::set<std::string> misspelt;
};

/// Calls `visit(entry, field)` for each field that the source gives.
void for_each_written_field(const Scene& scene, const auto& visit) {
  for (const Section& section : scene.sections) {
    for (const Entry& entry : section.entries) {
      for (const Field& field : entry.fields) {
        if (field.span) visit(entry, field);
      }
    }
  }
}

}  // namespace gfc::scene
