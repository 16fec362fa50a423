#include "languages/movie/emit/emit.h"

#include <algorithm>

#include <gfc/atom_writer.h>

#include "languages/movie/check/curves.h"

namespace gfc::movie {
namespace {

using runtime::AtomWriter;

namespace format = runtime::movie;

void write_stream(AtomWriter& out, const Stream& stream) {
  out.text(stream.id);
  out.text(stream.name);
  out.u16(static_cast<std::uint16_t>(stream.type));
  out.u16(static_cast<std::uint16_t>(stream.interpolator));
  out.count(stream.watchers.size());
  for (const format::Watcher& watcher : stream.watchers) {
    out.u16(static_cast<std::uint16_t>(watcher.type));
    out.zeros(2);
    out.u32(watcher.camera);
  }
  if (stream.interpolator == Interpolator::command) return;
  for (std::size_t key = 0; key < stream.keys.size(); ++key) {
    out.f64(stream.keys[key].time);
    if (stream.type == Type::string) out.text(stream.keys[key].text);
    for (std::size_t axis = 0; axis < format::dimensions(stream.type); ++axis) {
      const Cubic cubic = segment(stream, key, axis);
      for (std::size_t term = 0; term < format::order(stream.interpolator); ++term) out.f64(cubic.at(term));
    }
  }
}

void write_commands(AtomWriter& out, const Movie& movie) {
  struct Command {
    const Key* key;
    std::size_t stream;
  };
  std::vector<Command> commands;
  for (std::size_t i = 0; i < movie.streams.size(); ++i) {
    if (movie.streams[i].interpolator != Interpolator::command) continue;
    for (const Key& key : movie.streams[i].keys) commands.push_back({&key, i});
  }
  std::ranges::sort(commands, {},
                    [](const Command& command) { return std::pair(command.key->time, command.key->span.begin); });
  for (const auto& [key, stream] : commands) {
    out.f64(key->time);
    out.count(stream);
    out.text(key->text);
  }
}

}  // namespace

std::string write_keys(const Movie& movie) {
  AtomWriter out;
  out.checked_atom(format::file_tag, format::format_version, [&] {
    out.f64(movie.fps);
    out.f64(movie.length);
    for (const Stream& stream : movie.streams) out.atom(format::stream_tag, [&] { write_stream(out, stream); });
    out.atom(format::commands_tag, [&] { write_commands(out, movie); });
  });
  return out.take();
}

}  // namespace gfc::movie
