#pragma once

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

inline constexpr std::string_view aux_tag = "AUXL";
inline constexpr std::string_view track_table_tag = "TRTB";
inline constexpr std::string_view track_tag = "TRAK";
inline constexpr std::string_view segment_table_tag = "SGTB";
inline constexpr std::string_view segment_tag = "SGMT";
inline constexpr std::string_view voice_tag = "VTRK";
inline constexpr std::string_view subtitle_tag = "SUBT";
inline constexpr std::string_view score_tag = "SCOR";

}  // namespace gfc::runtime::film_format
