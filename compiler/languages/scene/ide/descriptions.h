#pragma once

#include "core/index.h"
#include "languages/scene/functions.h"
#include "languages/scene/schema.h"

/// What an editor says of the schema's words.
namespace gfc::scene {

Symbol describe(const SectionSchema& section);
/// For a kind of line of GENERAL.
Symbol describe(const LineSchema& line);
Symbol describe(const KeySchema& key);
/// `choice` is one of the key's.
Symbol describe(const KeySchema& key, std::string_view choice);
Symbol describe(const FunctionSchema& function);

/// The names of a vector's numbers; none for another type.
std::vector<std::string> components_of(const KeySchema& key);

}  // namespace gfc::scene
