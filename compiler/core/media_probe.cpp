#include "core/media_probe.h"

#include <map>
#include <mutex>
#include <ranges>

#include "support/os/process.h"
#include "support/os/reading.h"
#include "support/text.h"

namespace gfc::media {
namespace {

struct Probes {
  std::mutex mutex;
  std::map<Path, std::pair<std::optional<os::FileStamp>, std::optional<double>>> answers;
};

Probes& probes() {
  static Probes instance;
  return instance;
}

/// `ffprobe` takes only one file, and is far slower to start than to read it. `ffmpeg` describes each of its inputs
/// in the same words, up to the first that it cannot open, before it complains that it has no output.
std::string description_of(std::span<const Path> paths) {
  std::vector<std::string> arguments{"ffmpeg", "-nostdin"}, variables = os::environment();
  for (const Path& path : paths) {
    // A playlist that is disguised as a clip must not lead it to other files, or to the network.
    arguments.insert(arguments.end(),
                     {"-protocol_whitelist", "file", "-format_whitelist",
                      "matroska,mov,ogg,avi,mpeg,mpegts,mp3,flac,aiff,au,wav,voc", "-i", "file:" + path.string()});
  }
  std::erase_if(variables,
                [](const std::string& each) { return each.starts_with("FFREPORT=") || each.starts_with("AV_LOG"); });
  return os::output_of(std::move(arguments), std::move(variables), os::Channel::error);
}

/// One for each input that is described.
std::vector<std::optional<double>> lengths_in(std::string_view description) {
  constexpr std::string_view label = "  Duration: ";
  std::vector<std::optional<double>> lengths;
  for (const auto range : std::views::split(description, '\n')) {
    const std::string_view line(range.begin(), range.end());
    if (line.starts_with("Input #" + std::to_string(lengths.size()) + ',')) lengths.emplace_back();
    if (line.starts_with(label) && !lengths.empty())
      lengths.back() = parse_clock_time(line.substr(0, line.find(',')).substr(label.size()));
  }
  return lengths;
}

}  // namespace

bool has_been_probed(const Path& path) {
  const std::scoped_lock lock(probes().mutex);
  const auto found = probes().answers.find(path);
  return found != probes().answers.end() && found->second.first == os::stamp_of(path);
}

void probe_lengths(std::span<const Path> paths) {
  while (!paths.empty()) {
    std::vector<std::optional<os::FileStamp>> stamps;
    for (const Path& path : paths) stamps.push_back(os::stamp_of(path));
    const std::string description = description_of(paths);
    std::vector<std::optional<double>> lengths = lengths_in(description);
    // The next file stopped it. If it said nothing at all, it is not installed.
    lengths.resize(description.empty() ? paths.size() : std::min(paths.size(), lengths.size() + 1));
    const std::scoped_lock lock(probes().mutex);
    for (std::size_t i = 0; i < lengths.size(); ++i) probes().answers[paths[i]] = {stamps[i], lengths[i]};
    paths = paths.subspan(lengths.size());
  }
}

std::optional<double> probed_length(const Path& path) {
  const std::scoped_lock lock(probes().mutex);
  const auto found = probes().answers.find(path);
  return found == probes().answers.end() ? std::nullopt : found->second.second;
}

}  // namespace gfc::media
