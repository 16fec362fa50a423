#pragma once

#include <set>

#include "languages/film/model.h"

/// A film as it is written: components refer to each other by tag, and nothing is known to agree.
namespace gfc::film {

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
  /// Some are reversed or out of range, so comparing them says nothing.
  bool has_wrong_frames = false;
  /// For a drawn part, which may have fewer outputs than its kind can.
  std::size_t most_links = 0;
};

struct Records {
  std::vector<Record> all;
  /// A mistake may have hidden a whole record, so a tag that is not among these may exist after all.
  bool may_lack_some = false;
  /// For a drawing: a place in its AXI file, where missing data belongs.
  std::optional<Span> place_for_data;
  /// Those that are on a net but not among the parts, which has been reported.
  std::set<std::string> unlisted_parts;
  /// Each `TITLE`, of which there should be at most one.
  std::vector<Text> titles;
};

struct Pin {
  /// What the drawing shows at a pin that is alone on its net.
  enum class Mark {
    /// Nothing, or the netlist does not say.
    none,
    /// KiCad's no-connect flag.
    no_connect,
    /// A wire or a label, whose other end is not in the netlist.
    wire,
  };

  Tag part;
  /// Absent for a pin that KiCad names with letters.
  std::optional<std::int64_t> number;
  Span span;
  Mark mark = Mark::none;
};

struct Net {
  std::string name;
  std::vector<Pin> pins;
};

struct Part {
  Tag tag;
  /// In upper case, with single spaces.
  Text type;
  /// KiCad's name for its symbol, which counts where `type`, its value, is no known part.
  std::optional<Text> symbol;
  /// The library's name for that symbol: `SC`, where KiCad calls an edited copy `SC_1`.
  std::string library_symbol;
  /// KiCad's "do not populate" attribute, where it is set.
  std::optional<Span> crossed_out;
};

/// What could be read of a drawing's file, and whether that was all of it.
template <typename Item>
struct Listing {
  std::vector<Item> items;
  bool is_whole = true;
};

struct Drawing {
  Listing<Net> nets;
  /// Absent from a Racal-Redac netlist, whose cross-reference has them.
  std::optional<Listing<Part>> parts;
};

}  // namespace gfc::film
