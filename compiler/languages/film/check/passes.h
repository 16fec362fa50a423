#pragma once

#include <string_view>

#include "core/diagnostics.h"
#include "core/language.h"
#include "languages/film/check/media.h"
#include "languages/film/check/tag_index.h"
#include "languages/film/syntax/syntax.h"

namespace gfc::film {

/// The steps that `check` takes to turn a film's syntax into its model.

/// Puts a film's tracks in the order of its backlinks, where `TRACK FROM` ties any of them to one. The tracks that are
/// not tied take the other ways in, in order, and the last of those takes all that remain.
void order_tracks(Film& film, ComponentId id, const TagIndex& index, Diagnostics& diagnostics);

/// The order in which KiCad lists the parts of one sheet: by character, but with runs of digits compared as numbers, so
/// that `SC2` comes before `SC10`. Both references are in upper case. Those that differ only in leading zeros go by
/// their text, which makes the order total.
bool is_earlier_reference(std::string_view left, std::string_view right);

/// The specification's grammar has no `DATA` line for a relay. Gives each relay that names no count the one among its
/// backlinks, and reports a relay that has several there.
void infer_relay_counts(Records& records, Diagnostics& diagnostics);

/// Gives the scores that are written by name their places, and checks the profiles of switches.
void check_scores(Records& records, const Traits& traits, Diagnostics& diagnostics);
/// The index of the score that has this name, in any letter case.
std::optional<std::size_t> score_named(const Traits& traits, std::string_view name);

/// Checks each record's tracks and frames, and the lines that present it, and finds the files that they name.
void check_tracks(Records& records, MediaFinder& media, Context& context);

/// Reports voices that outlast their segments, and segments that outlast their clips.
void check_lengths(const Film& film, Context& context);

/// Gives each part's record the links that the nets make.
void wire(Records& records, const std::vector<Net>& nets, Diagnostics& diagnostics);

/// Where the records come from. Only a master list may leave its terminals unwritten.
enum class Origin { drawing, master_list };

/// Puts the start terminal first, and adds the terminals that START and END stand for. Afterwards no terminal has an
/// open link, and an added terminal's tag has an empty span. `whole` is where to report a film that has no start.
void settle_terminals(Records& records, Origin origin, Span whole, Diagnostics& diagnostics);

}  // namespace gfc::film
