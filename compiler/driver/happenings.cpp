#include "driver/happenings.h"

#include <array>

#include "base/text.h"
#include "project/disk.h"

namespace gfc::driver {

std::string line_for(const engine::Happening& happening, std::string_view who) {
  const Span span = happening.span;
  const std::string place =
      span.file != nullptr ? formatted("  [{}:{}]", span.file->path().filename().string(), span.start().line) : "";
  return printable(formatted("tick {:>3}  {}: {}{}", happening.tick, who, happening.text, place)) + '\n';
}

Json json_of(const engine::Happening& happening) {
  constexpr std::array kinds{"print", "state", "event", "call", "failure"};
  Json json{{"tick", happening.tick}, {"id", happening.id}, {"text", happening.text}};
  if (happening.span.file == nullptr) return json;
  json["kind"] = kinds.at(static_cast<std::size_t>(happening.kind));
  json["file"] = display_path(happening.span.file->path());
  json["line"] = happening.span.start().line;
  return json;
}

}  // namespace gfc::driver
