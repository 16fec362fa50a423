#include "measure.h"

#include <algorithm>
#include <chrono>
#include <cstdio>

#include "base/format.h"

namespace gfc::bench {
namespace {

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

}  // namespace

double seconds_for(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void compare(std::string_view work, std::uint32_t rounds, const std::function<void()>& ours,
             const std::function<void()>& peer, double scale, std::string_view unit) {
  std::vector<double> our_times, peer_times, ratios;
  for (std::uint32_t round = 0; round < rounds; ++round) {
    our_times.push_back(seconds_for(ours));
    peer_times.push_back(seconds_for(peer));
    ratios.push_back(our_times.back() / peer_times.back());
  }
  std::puts(formatted("  {:<32} {:6.2f} {}   peer {:6.2f} {}   ratio {:.2f}", work, median(our_times) * scale, unit,
                      median(peer_times) * scale, unit, median(ratios))
                .c_str());
}

std::string c_of_size(std::size_t bytes) {
  std::string text;
  for (int i = 0; text.size() < bytes; ++i)
    text += formatted("int step{0}(int x, int y) {{\n  if (x > {0}) return x * y + {0};\n  return y - x;\n}}\n", i);
  return text;
}

std::function<void()> command_in(const test::Scratch& folder, const std::vector<std::string>& arguments) {
  return [&folder, arguments] {
    if (test::run_process(arguments, folder.path()).status != 0)
      throw std::runtime_error(arguments.front() + " failed");
  };
}

}  // namespace gfc::bench
