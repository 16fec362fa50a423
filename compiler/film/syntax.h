#pragma once

#include "film/model.h"

/// A film as it is written: components refer to each other by tag, and nothing is known to agree.
namespace gfc::film {

struct Tag {
  /// In upper case. Empty for an open link.
  std::string name;
  Span span;
};

/// One component, from a master list, an AXI file or a drawing.
struct Record {
  Tag tag;
  Kind kind = Kind::shot;
  std::vector<Tag> links;
  /// Absent where they are to be derived.
  std::optional<std::vector<Tag>> backlinks;
  std::optional<Tag> count;
  Data data;
  /// Where the data is given, if that is not where the tag is.
  std::optional<Span> data_span;
  /// Part of it had a mistake, so what it lacks is no news.
  bool is_damaged = false;
  bool has_kind = true;
};

struct Records {
  std::vector<Record> all;
  /// A mistake may have hidden a whole record, so a tag that is not among these may exist after all.
  bool may_lack_some = false;
};

struct Pin {
  Tag part;
  std::int64_t number;
  Span span;
};

struct Net {
  std::string name;
  std::vector<Pin> pins;
};

struct Part {
  Tag tag;
  /// In upper case, with single spaces.
  Text type;
};

/// What could be read of a drawing's file, and whether that was all of it.
template <typename Item>
struct Listing {
  std::vector<Item> items;
  bool is_whole = true;
};

}  // namespace gfc::film
