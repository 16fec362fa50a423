#include "engine/runners/trace_output.h"

#include <array>

#include "support/os/paths.h"
#include "support/text.h"

namespace gfc::engine {

std::string line_for(const TraceEntry& entry, std::string_view who) {
  const Span span = entry.kind != TraceEntry::Kind::print ? entry.span : Span();
  const std::string place =
      span.file != nullptr ? formatted("  [{}:{}]", span.file->path().filename().string(), span.start().line) : "";
  return printable(formatted("tick {:>3}  {}: {}{}", entry.tick, who, entry.text, place)) + '\n';
}

std::string_view kind_name(TraceEntry::Kind kind) {
  constexpr std::array names{"print", "state", "event", "call", "failure"};
  return names.at(static_cast<std::size_t>(kind));
}

Json json_of(const TraceEntry& entry) {
  Json json{{"tick", entry.tick}, {"id", entry.id}, {"text", entry.text}};
  if (entry.kind == TraceEntry::Kind::print || entry.span.file == nullptr) return json;
  json["kind"] = kind_name(entry.kind);
  json["file"] = display_path(entry.span.file->path());
  json["line"] = entry.span.start().line;
  return json;
}

}  // namespace gfc::engine
