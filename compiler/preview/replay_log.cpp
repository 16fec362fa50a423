#include "preview/replay_log.h"

#include "engine/runners/trace_output.h"

namespace gfc::preview {
namespace {

/// A line is three numbers, and a saying has its keys and its place beside its text.
constexpr std::size_t bytes_per_line = 12, bytes_per_saying = 48;

}  // namespace

void ReplayLog::add(const engine::TraceEntry& entry) {
  add(entry.tick, entry.who, engine::kind_name(entry.kind), entry.text, entry.span);
}

void ReplayLog::add_trap(std::uint32_t tick, const std::string& who, Span span, const std::string& reason) {
  add(tick, who, "trap", "traps: " + reason, span);
}

void ReplayLog::add(std::uint32_t tick, const std::string& who, std::string_view kind, const std::string& text,
                    Span span) {
  has_overflowed_ = bytes_ >= 2 * largest_room.log_bytes;
  if (has_overflowed_) return;
  const auto [name, is_new_name] = name_indices_.try_emplace(who, names_.size());
  if (is_new_name) names_.push_back(who);
  const auto [saying, is_new_saying] =
      saying_indices_.try_emplace({text, kind, span.file, span.begin}, sayings_.size());
  if (is_new_saying) {
    sayings_.push_back({{"kind", kind}, {"text", printable(text)}, {"place", page_.place(span)}});
    bytes_ += bytes_per_saying + text.size();
  }
  ticks_.push_back(tick);
  speakers_.push_back(name->second);
  lines_.push_back(saying->second);
  bytes_ += bytes_per_line;
}

Json ReplayLog::take() {
  return {{"names", std::move(names_)},
          {"ticks", ticks_},
          {"speakers", speakers_},
          {"lines", lines_},
          {"sayings", std::move(sayings_)}};
}

}  // namespace gfc::preview
