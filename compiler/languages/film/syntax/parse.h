#pragma once

#include "core/parse_context.h"
#include "core/tokens.h"
#include "languages/film/syntax/syntax.h"

namespace gfc::film {

inline constexpr std::string_view other_format_advice =
    "this is not a netlist in KiCad's own format or in Racal-Redac; in KiCad, use File > Export > Netlist, on the tab "
    "`KiCad`";

/// These two do not follow `INCLUDE`. `fps` is only for the advice on a time that stands for a frame.
Records parse_axi(const SourceFile& file, ParseContext& context, double fps = default_fps);
Records parse_mlf(const SourceFile& file, ParseContext& context, double fps = default_fps);
/// The names on the `INCLUDE` lines of either kind of file. It is much quicker than parsing.
std::vector<Text> includes_in(const SourceFile& file);
/// Of either kind, which the content tells.
Drawing parse_netlist(const SourceFile& file, ParseContext& context);
Drawing parse_kicad_netlist(const SourceFile& file, ParseContext& context);
Listing<Part> parse_cross_reference(const SourceFile& file, ParseContext& context);

Tokens lex_axi(const SourceFile& file);
Tokens lex_mlf(const SourceFile& file);

}  // namespace gfc::film
