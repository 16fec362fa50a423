#pragma once

#include "core/code.h"

namespace gfc::codes::film {

inline const Code syntax{"film/syntax", Severity::error};
inline const Code out_of_range{"film/out-of-range", Severity::error};
inline const Code reversed_frames{"film/reversed-frames", Severity::error};
inline const Code missing_file{"film/missing-file", Severity::error};
inline const Code unknown_part{"film/unknown-part", Severity::error};
inline const Code wiring{"film/wiring", Severity::error};
inline const Code unknown_tag{"film/unknown-tag", Severity::error};
inline const Code duplicate_tag{"film/duplicate-tag", Severity::error};
inline const Code wrong_kind{"film/wrong-kind", Severity::error};
inline const Code link_count{"film/link-count", Severity::error};
inline const Code profile_count{"film/profile-count", Severity::error};
inline const Code missing_data{"film/missing-data", Severity::error};
inline const Code backlink_mismatch{"film/backlink-mismatch", Severity::error};
inline const Code start{"film/start", Severity::error};
inline const Code playlist_too_large{"film/playlist-too-large", Severity::error};
inline const Code track_from{"film/track-from", Severity::error};
inline const Code include{"film/include", Severity::error};
inline const Code unknown_trait{"film/unknown-trait", Severity::error};
inline const Code no_way_out{"film/no-way-out", Severity::error, Code::About::behaviour};
inline const Code controller_cycle{"film/controller-cycle", Severity::error, Code::About::behaviour};
inline const Code censor_hole{"film/censor-hole", Severity::error, Code::About::behaviour};
inline const Code unreachable{"film/unreachable", Severity::warning, Code::About::behaviour};
inline const Code analysis_incomplete{"film/analysis-incomplete", Severity::warning, Code::About::behaviour};
inline const Code skipped_ending{"film/skipped-ending", Severity::warning, Code::About::behaviour};
inline const Code always_skipped{"film/always-skipped", Severity::warning, Code::About::behaviour};
inline const Code equal_profiles{"film/equal-profiles", Severity::warning};
inline const Code missing_track{"film/missing-track", Severity::warning};
inline const Code overlapping_frames{"film/overlapping-frames", Severity::warning};
inline const Code unused_track{"film/unused-track", Severity::warning};
inline const Code title_is_part{"film/title-is-part", Severity::warning};
inline const Code crossed_out{"film/crossed-out", Severity::warning};
inline const Code missing_link{"film/missing-link", Severity::warning};
inline const Code unwinnable_hyper{"film/unwinnable-hyper", Severity::warning};
inline const Code missing_voice{"film/missing-voice", Severity::warning};
inline const Code ambiguous_voice{"film/ambiguous-voice", Severity::warning};
inline const Code not_sound{"film/not-sound", Severity::warning};
inline const Code missing_clip{"film/missing-clip", Severity::warning};
inline const Code not_video{"film/not-video", Severity::warning};
inline const Code voice_too_long{"film/voice-too-long", Severity::warning};
inline const Code clip_too_short{"film/clip-too-short", Severity::warning};
inline const Code untranslated{"film/untranslated", Severity::warning};
inline const Code outdated_translation{"film/outdated-translation", Severity::warning};
inline const Code non_ascii_subtitle{"film/non-ascii-subtitle", Severity::allow};
inline const Code missing_netlist{"film/missing-netlist", Severity::warning};

}  // namespace gfc::codes::film
