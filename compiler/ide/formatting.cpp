#include "ide/formatting.h"

#include "project/languages.h"

namespace gfc {

Formatting formatting_of(const SourceFile& file) {
  // The spaces of UTF-16 without a byte order mark are halves of characters.
  if (file.text().find('\0') != std::string_view::npos) return {};
  ParseContext context;
  std::vector<Edit> edits = language_of(file.path())->format(file, context);
  std::vector<Diagnostic> mistakes = context.diagnostics.take();
  std::erase_if(mistakes, [](const Diagnostic& diagnostic) { return diagnostic.severity != Severity::error; });
  if (!mistakes.empty()) return {.mistakes = std::move(mistakes)};
  return {std::move(edits)};
}

}  // namespace gfc
