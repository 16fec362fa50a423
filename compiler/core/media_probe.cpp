#include <map>
#include <mutex>

#include "core/media.h"
#include "support/os/process.h"
#include "support/os/reading.h"
#include "support/text.h"

namespace gfc::media {
namespace {

/// What ffprobe said of each file. It lasts as long as the process, since an editor checks a film at every key.
struct Probes {
  std::mutex mutex;
  std::map<Path, std::pair<std::optional<os::FileStamp>, std::optional<double>>> answers;
};

Probes& probes() {
  static Probes instance;
  return instance;
}

}  // namespace

Length probed_length(const Path& path) {
  const std::scoped_lock lock(probes().mutex);
  const auto found = probes().answers.find(path);
  if (found == probes().answers.end() || found->second.first != os::stamp_of(path)) return {.needs_probe = true};
  return {found->second.second};
}

std::optional<double> probe_length(const Path& path) {
  const std::optional<os::FileStamp> stamp = os::stamp_of(path);
  // A playlist that is disguised as a clip must not lead ffprobe to other files, or to the network.
  const std::string answer =
      os::output_of({"ffprobe", "-v", "quiet", "-protocol_whitelist", "file", "-format_whitelist",
                     "matroska,mov,ogg,avi,mpeg,mpegts,mp3,flac,aiff,au,wav,voc", "-show_entries", "format=duration",
                     "-of", "default=noprint_wrappers=1:nokey=1", "file:" + path.string()},
                    os::environment());
  const std::optional<double> seconds = parse_number(std::string_view(answer).substr(0, answer.find('\n')));
  const std::scoped_lock lock(probes().mutex);
  probes().answers[path] = {stamp, seconds};
  return seconds;
}

}  // namespace gfc::media
