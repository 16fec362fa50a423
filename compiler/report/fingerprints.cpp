#include <map>

#include "report/formats.h"
#include "support/hash.h"
#include "support/os/paths.h"

namespace gfc {
namespace {

/// Keeps the time in step with the input, where one long line has many mistakes.
constexpr std::size_t most_context = 256;

std::string without(std::string_view unwanted, std::string_view text) {
  std::string kept;
  for (const char c : text) {
    if (kept.size() == most_context) break;
    if (unwanted.find(c) == std::string_view::npos) kept += c;
  }
  return kept;
}

std::uint64_t identity_of(const Diagnostic& diagnostic) {
  const Span span = diagnostic.span, line = span.file->line(span.file->line_of(span.begin));
  Hash hash;
  hash.add(display_path(span.file->path())).add(diagnostic.code->name());
  // What is wrong with a whole file is shown at its first line, whatever that holds. A message may give a line's
  // number.
  if (span.empty() || span == line) return hash.add(without("0123456789", diagnostic.message)).value();
  constexpr std::string_view spaces = " \t\r\n";
  return hash.add(without(spaces, span.text())).add(without(spaces, line.text())).value();
}

}  // namespace

std::vector<std::string> fingerprints_of(const Report& report) {
  std::vector<std::string> fingerprints;
  fingerprints.reserve(report.shown.size());
  std::map<std::uint64_t, std::uint64_t> earlier;
  for (const Diagnostic& diagnostic : report.shown) {
    const std::uint64_t identity = identity_of(diagnostic);
    fingerprints.push_back(formatted("{:016x}", Hash().add(earlier[identity]++).add(identity).value()));
  }
  return fingerprints;
}

}  // namespace gfc
