#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

/// The constants of GameFilm's two binaries, the playlist and the aux atoms. docs/formats.md has the layouts.
namespace gfc::runtime::film_format {

inline constexpr std::size_t scores_per_profile = 5;
/// Links are 16-bit offsets.
inline constexpr std::size_t last_record_offset = 0xFFFF;
/// A skip lead-in keeps one bit for each way in.
inline constexpr std::size_t most_skip_backlinks = 16;

/// A record's first byte holds these bits, and for a film its FilmType.
inline constexpr std::uint8_t control_bit = 0x80;
inline constexpr std::uint8_t special_bit = 0x40;

enum class FilmType : std::uint8_t { shot, lead_in, lead_out, loop };
enum class Rule : std::uint8_t { none, skip, hyper };
enum class ControlType : std::uint8_t { none, burn, count, switch_, censor, relay, change_disk, terminal };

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

/// How a kind of record is marked, and how many links it may have.
struct Layout {
  Kind kind;
  std::size_t least_links;
  std::size_t most_links;
  ControlType control_type;
  FilmType film_type = {};
  Rule rule_number = Rule::none;

  constexpr bool is_film() const { return control_type == ControlType::none; }
  constexpr std::uint8_t attribute() const {
    if (!is_film()) return control_bit;
    return static_cast<std::uint8_t>(static_cast<int>(film_type) | (rule_number == Rule::none ? 0 : special_bit));
  }
};

/// A censor has a link for each. They are numbered from 1.
inline constexpr std::uint16_t ratings = 4;

/// In the order of Kind.
inline constexpr std::array layouts{
    Layout{Kind::shot, 1, 1, ControlType::none, FilmType::shot},
    Layout{Kind::hyper, 2, 2, ControlType::none, FilmType::shot, Rule::hyper},
    Layout{Kind::lead_in, 1, 1, ControlType::none, FilmType::lead_in},
    Layout{Kind::skip_lead_in, 1, 1, ControlType::none, FilmType::lead_in, Rule::skip},
    Layout{Kind::lead_out, 1, 1, ControlType::none, FilmType::lead_out},
    Layout{Kind::loop, 3, 3, ControlType::none, FilmType::loop},
    Layout{Kind::burn, 2, 16, ControlType::burn},
    Layout{Kind::count, 1, 255, ControlType::count},
    Layout{Kind::switch_, 2, 255, ControlType::switch_},
    Layout{Kind::censor, ratings, ratings, ControlType::censor},
    Layout{Kind::relay, 2, 2, ControlType::relay},
    Layout{Kind::change_disk, 1, 1, ControlType::change_disk},
    Layout{Kind::terminal, 0, 1, ControlType::terminal},
};

constexpr const Layout& layout_of(Kind kind) { return layouts[static_cast<std::size_t>(kind)]; }

inline constexpr std::string_view aux_tag = "AUXL";
inline constexpr std::string_view track_table_tag = "TRTB";
inline constexpr std::string_view track_tag = "TRAK";
inline constexpr std::string_view segment_table_tag = "SGTB";
inline constexpr std::string_view segment_tag = "SGMT";
inline constexpr std::string_view voice_tag = "VTRK";
inline constexpr std::string_view subtitle_tag = "SUBT";
inline constexpr std::string_view score_tag = "SCOR";

/// A record in a table of tracks or segments starts with its atom's offset and size.
inline constexpr std::size_t track_record_size = 8;
inline constexpr std::size_t segment_record_size = 16;

}  // namespace gfc::runtime::film_format
