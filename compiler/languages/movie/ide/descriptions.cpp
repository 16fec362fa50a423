#include "languages/movie/ide/descriptions.h"

#include <algorithm>

#include "core/markdown.h"
#include "languages/movie/check/parameters.h"
#include "support/format.h"
#include "support/text.h"

namespace gfc::movie {

std::span<const Keyword> keywords() {
  static constexpr std::array<Keyword, 8> table{{
      {"time", false, "time SECONDS { … }", "The keys at one time: each is a stream's id and a value.",
       "time ${1:0} {\n\t$0\n}"},
      {"stream", false, "stream ID { … }", "Declares a value that changes with time.",
       "stream ${1:id} {\n\ttype ${2:double}\n\tinterpolator ${3:Linear}$0\n}"},
      {"length", false, "length SECONDS", "How long the movie is. By default, until its last key.", "length ${1:10}"},
      {"fps", false, "fps RATE", "Frames a second. By default, 25.", "fps ${1:25}"},
      {"type", true, "type TYPE", "What the stream's values are.", "type $1"},
      {"interpolator", true, "interpolator NAME { … }", "How the stream gets from key to key.", "interpolator $1"},
      {"watcher", true, "watcher NAME { … }", "What the stream drives. There can be several.", "watcher $1"},
      {"name", true, "name \"…\"", "A name for people. By default, the id.", "name \"$1\""},
  }};
  return table;
}

Symbol describe(const Keyword& keyword) {
  return {std::string(keyword.name), SymbolKind::keyword, std::string(keyword.usage),
          std::string(keyword.documentation)};
}

Symbol describe(const syntax::Stream& stream) {
  std::vector<std::string> settings;
  settings.reserve(stream.settings.size());
  for (const syntax::Setting& setting : stream.settings)
    settings.push_back(formatted("{} {}", setting.keyword.text(), excerpt(setting.word.text())));
  return {.name = std::string(stream.id.text()),
          .kind = SymbolKind::variable,
          .signature = formatted("stream {} {{ {} }}", excerpt(stream.id.text()), joined(settings, "  ")),
          .documentation = markdown::comment_above(stream.id),
          .declaration = stream.id};
}

Symbol describe_parameter(std::string_view name) {
  return {std::string(name), SymbolKind::parameter, formatted("{} NUMBER", name), parameter_documentation(name)};
}

std::string_view setting_of(const syntax::Stream& stream, syntax::Setting::Kind kind) {
  const auto found = std::ranges::find(stream.settings, kind, &syntax::Setting::kind);
  return found == stream.settings.end() ? "" : found->word.text();
}

}  // namespace gfc::movie
