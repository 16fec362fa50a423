#pragma once

#include <functional>

#include "support/scratch.h"

namespace gfc::bench {

double seconds_for(const std::function<void()>& work);

double percentile(std::vector<double> times, std::size_t percent);

/// Prints the median time of each, multiplied by `scale`, and the median of their ratios.
void compare(std::string_view work, std::uint32_t rounds, const std::function<void()>& ours,
             const std::function<void()>& peer, double scale, std::string_view unit);

void print_ratio(std::string_view work, double ours, double peer, std::string_view unit);

/// The most bytes that a program has in memory at once. Throws if a signal ends it.
std::size_t peak_memory(const std::vector<std::string>& arguments, const test::Scratch& folder);

/// Small C functions, as a peer for checking.
std::string c_of_size(std::size_t bytes);

/// Work that runs a program, and throws if it fails.
std::function<void()> command_in(const test::Scratch& folder, const std::vector<std::string>& arguments);

}  // namespace gfc::bench
