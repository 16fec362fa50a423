#include "measure.h"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/format.h"
#include "support/limits.h"

namespace gfc::bench {
namespace {

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

void print_row(std::string_view work, double ours, double peer, std::string_view unit, double ratio) {
  std::puts(formatted("  {:<32} {:6.2f} {}   peer {:6.2f} {}   ratio {:.{}f}", work, ours, unit, peer, unit, ratio,
                      ratio < 0.1 ? 3 : 2)
                .c_str());
}

}  // namespace

double seconds_for(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double percentile(std::vector<double> times, std::size_t percent) {
  std::ranges::sort(times);
  return times[(times.size() - 1) * percent / 100];
}

void compare(std::string_view work, std::uint32_t rounds, const std::function<void()>& ours,
             const std::function<void()>& peer, double scale, std::string_view unit) {
  std::vector<double> our_times, peer_times, ratios;
  for (std::uint32_t round = 0; round < rounds; ++round) {
    our_times.push_back(seconds_for(ours));
    peer_times.push_back(seconds_for(peer));
    ratios.push_back(our_times.back() / peer_times.back());
  }
  print_row(work, median(our_times) * scale, median(peer_times) * scale, unit, median(ratios));
}

void print_ratio(std::string_view work, double ours, double peer, std::string_view unit) {
  print_row(work, ours, peer, unit, ours / peer);
}

std::size_t peak_memory(const std::vector<std::string>& arguments, const test::Scratch& folder) {
  // The peak of a child of ours would start at our own size. So a shell forks it and ends, we adopt it, and only then
  // does it go on.
  std::vector<std::string> shell{"sh", "-c", R"(exec 3<&0; (read -r go <&3; exec "$@" >/dev/null) & echo $!)", "sh"};
  shell.insert(shell.end(), arguments.begin(), arguments.end());
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  const test::Started started = test::start_process(shell, folder.path());
  test::wait_for(started.process);
  std::string process(32, '\0');
  const bool is_known = read(started.output, process.data(), process.size()) > 0;
  close(started.input);
  close(started.output);
  int status = 0;
  rusage usage{};
  if (!is_known || wait4(std::stoi(process), &status, 0, &usage) < 0 || !WIFEXITED(status))
    throw std::runtime_error(arguments.front() + " failed");
  return static_cast<std::size_t>(usage.ru_maxrss) * limits::kibibyte;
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
