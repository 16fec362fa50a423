#pragma once

#include <random>
#include <string>

namespace gfc::test::fuzz {

/// Changes a word, a number or a line. Unlike a change to a byte, that often leaves a text that still parses.
std::string mutated_text(std::string text, std::mt19937& random);
/// Changes a byte.
std::string mutated_bytes(std::string bytes, std::mt19937& random);
/// Sets the size and the checksum of one of our own files, which no mutation would get right.
std::string sealed(std::string_view input);

}  // namespace gfc::test::fuzz
