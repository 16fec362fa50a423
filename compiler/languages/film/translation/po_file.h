#pragma once

#include "core/diagnostics.h"
#include "languages/film/model.h"

/// gettext's PO format, in UTF-8.
namespace gfc::film {

struct PoEntry {
  /// Its `msgctxt`, which is a tag.
  std::string context;
  Text original;
  std::string translation;
  /// `msgmerge` has guessed it from a line that has changed, and a translator has yet to confirm it.
  bool is_fuzzy = false;
  /// The `msgid` that it was guessed from, where `msgmerge --previous` has noted that.
  std::string previous_original;

  /// A line that has only moved to another film needs no new translation, although `msgmerge` marks it.
  bool needs_review() const { return is_fuzzy && previous_original != original.value; }
};

/// Without the header, and the obsolete entries that start with `#~`.
std::vector<PoEntry> read_po(const SourceFile& file, Diagnostics& diagnostics);

/// A template with no translations. Its references name the sources from `folder`.
std::string write_po_template(const Film& film, const Path& folder);

}  // namespace gfc::film
