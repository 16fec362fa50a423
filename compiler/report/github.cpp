// The runner obeys `##[` anywhere in a line that is not itself a command, so the author's text stands only in commands.

#include "report/formats.h"
#include "support/os/paths.h"

namespace gfc {
namespace {

/// The runner decodes these and no others.
constexpr std::string_view special_in_message = "%\r\n";
constexpr std::string_view special_in_property = "%\r\n:,";

std::string escaped(std::string_view text, std::string_view special) {
  std::string result;
  for (const char c : text)
    result += special.find(c) == std::string_view::npos ? std::string(1, c) : formatted("%{:02X}", c);
  return printable(result);
}

std::string annotation(const Diagnostic& diagnostic) {
  const LineColumn start = diagnostic.span.start(), end = diagnostic.span.at_end().start();
  std::string properties =
      formatted("file={},line={},endLine={}", escaped(display_path(diagnostic.span.file->path()), special_in_property),
                start.line, end.line);
  if (start.line == end.line) properties += formatted(",col={},endColumn={}", start.column, end.column);
  // The log shows only the message, so that repeats the place.
  std::string message =
      formatted("{}: {} [{}]", place_text(diagnostic.span), diagnostic.message, diagnostic.code->name());
  for (const RelatedPlace& related : diagnostic.related)
    message += formatted("\n{}: note: {}", place_text(related.span), related.message);
  for (const Fix& fix : diagnostic.fixes) message += "\nhelp: " + fix.title;
  return formatted("::{} {},title={}::{}\n", name_of(diagnostic.severity), properties, diagnostic.code->name(),
                   escaped(message, special_in_message));
}

}  // namespace

std::string github_report(const Report& report) {
  std::string text;
  for (const Diagnostic& diagnostic : report.shown) text += annotation(diagnostic);
  return report.omitted == 0 ? text : text + "gfc: " + report.totals() + '\n';
}

}  // namespace gfc
