#include "support/analysed.h"

#include "languages/scene/language.h"
#include "registry/registry.h"

namespace gfc::test {

Analysed::Analysed(const std::string& name, const Sources& files) : path_(folder_.path() / name) {
  for (const auto& [file, text] : files) folder_.write(file, text);
  unit_ = project_.analyse(path_);
  for (const Diagnostic& diagnostic : unit_.diagnostics) {
    if (diagnostic.severity != Severity::error) continue;
    throw std::runtime_error(
        formatted("{}: {}", diagnostic.message, diagnostic.span.file->line(diagnostic.span.start().line).text()));
  }
}

std::string Analysed::output(std::string_view suffix) {
  for (Artifact& artifact : registry::artifacts_of(unit_, project_.files())) {
    if (artifact.source->path() == path_ && artifact.suffix == suffix) return std::move(artifact.bytes);
  }
  throw std::runtime_error(formatted("there is no {} output", suffix));
}

std::string Analysed::dump(const std::string& form, std::optional<std::string> timeblock,
                           std::vector<std::string> assumptions) {
  Arguments arguments;
  if (timeblock) arguments.set(scene::timeblock_option, {std::move(*timeblock)});
  arguments.set(scene::assume_option, std::move(assumptions));
  return unit_.analysis->dump({project_.files().source(path_), form, arguments});
}

}  // namespace gfc::test
