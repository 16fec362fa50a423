#pragma once

#include "engine/session.h"
#include "support/json.h"

/// How `run` and `test` show what monsters print, and what a trace notes.
namespace gfc::engine {

/// With its line end. `who` is as in "Guard 0".
std::string line_for(const TraceEntry& entry, std::string_view who);
std::string_view kind_name(TraceEntry::Kind kind);
using gfc::json_of;
Json json_of(const TraceEntry& entry);

}  // namespace gfc::engine
