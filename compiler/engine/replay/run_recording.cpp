#include "engine/replay/run_recording.h"

#include <gfc/atom_writer.h>

#include "engine/replay/log_reader.h"
#include "languages/sbl/recordings/recording.h"

namespace gfc::engine {
namespace {

auto monsters_in(const std::vector<Session::Monster>& monsters) {
  return [&monsters](std::size_t place) { return std::pair(monsters[place].type, monsters[place].base); };
}

}  // namespace

std::string RunRecipe::encode() const {
  runtime::AtomWriter out;
  out.u32(seed);
  for (const std::optional<std::uint32_t>& number : {test, count}) {
    out.u32(number ? 1 : 0);
    if (number) out.u32(*number);
  }
  for (const std::optional<std::string>* text : {&monster, &parameters, &map}) {
    out.u32(*text ? 1 : 0);
    if (*text) out.text(**text);
  }
  return out.take();
}

std::optional<RunRecipe> RunRecipe::decode(std::string_view bytes) {
  runtime::AtomReader in(runtime::as_bytes(bytes));
  RunRecipe recipe{in.u32()};
  for (std::optional<std::uint32_t>* number : {&recipe.test, &recipe.count}) {
    if (in.u32() != 0) *number = in.u32();
  }
  for (std::optional<std::string>* text : {&recipe.monster, &recipe.parameters, &recipe.map}) {
    if (in.u32() != 0) *text = in.text();
  }
  return in.failed() || !in.at_end() ? std::nullopt : std::optional(std::move(recipe));
}

RunRecorder::RunRecorder(const sbl::Compiled& compiled, const RunRecipe& recipe) {
  namespace format = runtime::recording;
  bytes_ = format::file_header() + format::chunk_of(format::tag::program, sbl::Bundle::of(compiled).encode()) +
           format::chunk_of(format::tag::cast, recipe.encode());
}

void RunRecorder::watch(Session& session) {
  session.check_each_tick([this](const Session& watched) {
    const std::vector<Session::Monster> monsters = watched.monsters();
    std::size_t size = 0;
    for (const Session::Monster& monster : monsters) size += monster.type->size;
    checks_.write_next(log_, monsters.size(), size, monsters_in(monsters));
    bytes_ += log_.finish(runtime::recording::tag::tick);
    if (bytes_.size() > runtime::recording::largest_file)
      throw Failure(formatted("a recording has no room for more than {} ticks of this run", watched.tick() - 1));
    return "";
  });
}

std::string difference_from(std::string_view log, const Session& session) {
  LogReader in(log);
  const std::vector<Session::Monster> monsters = session.monsters();
  while (in.code() == LogReader::Code::check) {
    if (const std::optional<std::size_t> place = in.check(monsters.size(), monsters_in(monsters)))
      return session.difference_at(*place, monsters);
  }
  return in.at_end() && !in.has_failed() ? "" : "its checks cannot be read";
}

}  // namespace gfc::engine
