#include "fuzz/conversations.h"

#include <fcntl.h>
#include <unistd.h>

#include "fuzz/targets.h"
#include "support/examples.h"

namespace gfc::test::fuzz {
namespace {

std::string stream_for(const std::string& lines) {
  std::string stream;
  for (const std::string& line : lines_of(lines)) {
    stream +=
        line.starts_with('!') ? line.substr(1) + "\r\n" : formatted("Content-Length: {}\r\n\r\n{}", line.size(), line);
  }
  return stream;
}

std::vector<Json> messages_in(std::string_view stream) {
  constexpr std::string_view start = "Content-Length: ", end = "\r\n\r\n";
  std::vector<Json> messages;
  while (!stream.empty()) {
    require(stream.starts_with(start), "only messages are written");
    const std::size_t size = std::stoul(std::string(stream.substr(start.size(), stream.find(end))));
    stream.remove_prefix(stream.find(end) + end.size());
    messages.push_back(parse_json(stream.substr(0, size)).value());
    stream.remove_prefix(size);
  }
  return messages;
}

}  // namespace

std::vector<Json> replies_to(const std::string& lines, const Scratch& folder,
                             const std::function<void(int input, int output)>& serve) {
  const int from = open(folder.write("from", stream_for(lines)).c_str(), O_RDONLY);
  const int to = open(folder.write("to", "").c_str(), O_WRONLY);
  serve(from, to);
  close(from);
  close(to);
  return messages_in(folder.read("to"));
}

}  // namespace gfc::test::fuzz
