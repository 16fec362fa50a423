#pragma once

#include <gfc/bytecode.h>

#include "ir/module.h"

/// Writes the format of gfc/bytecode.h.
namespace gfc::ir {

enum class SourcePlaces { kept, stripped };
/// With the least, the code is not optimised. That is for code that will soon be replaced.
enum class Effort { least, usual };

/// The file has a kind for each monster of the flat module, in order.
runtime::bytecode::File compile_to_bytecode(const Module& flat, SourcePlaces places = SourcePlaces::kept,
                                            Effort effort = Effort::usual);

/// For File::dictionary.
std::string encode_dictionary(const sba_dictionary& dictionary);

/// The bytes of an .sbc file. It checks no rule.
std::string encode_bytecode(const runtime::bytecode::File& file);

/// What the runtime makes of those bytes. Throws Failure if it refuses them, as it does a program beyond its limits.
runtime::bytecode::File read_back(const std::string& bytes);

/// Lists the routines, for `gfc dump`.
std::string disassemble(const runtime::bytecode::File& file);

}  // namespace gfc::ir
