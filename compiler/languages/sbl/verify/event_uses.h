#pragma once

#include "core/language.h"
#include "ir/module.h"

/// What a file sends and takes. Each file is compiled alone, so only a comparison of these can show that two files
/// disagree about an event.
namespace gfc::sbl {

class Compiled;

/// For a file without errors. Null if it has no monster, since nothing is then built that sends or takes an event.
std::unique_ptr<Interface> events_of(const Compiled& compiled, const SourceFile& file);

/// Reports each event that one file sends and another declares differently, so that a game with both would lose it.
/// The files are what `events_of` gave.
void check_events_between(std::span<const Interface* const> files, std::span<Diagnostics> found);

}  // namespace gfc::sbl
