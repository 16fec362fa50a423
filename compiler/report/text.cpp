#include "support/text.h"

#include <algorithm>

#include "report/report.h"

namespace gfc {
namespace {

/// How much of a long line is shown before and after the start of a span, in bytes.
constexpr std::uint32_t context_before = 80;
constexpr std::uint32_t context_after = 120;

enum class Style { strong = 39, error = 31, warning = 33, margin = 34, help = 36 };

std::string on_screen(std::string_view text) {
  std::string expanded;
  for (const char c : text) expanded.append(c == '\t' ? 4 : 1, c == '\t' ? ' ' : c);
  return printable(expanded);
}

class TextWriter {
 public:
  explicit TextWriter(bool colour) : colour_(colour) {}

  std::string write(const Report& report) {
    for (const Diagnostic& diagnostic : report.shown) write(diagnostic);
    text_ += styled(Style::strong, formatted("{} in {}", report.totals(), counted(report.files, "file"))) + '\n';
    if (!report.shown.empty()) {
      text_ += formatted("For more about a diagnostic, try `gfc explain {}`.\n", report.shown.front().code->name());
    }
    return std::move(text_);
  }

  std::string write_one(const Diagnostic& diagnostic) {
    write(diagnostic);
    return std::move(text_);
  }

 private:
  std::string styled(Style style, const std::string& text) const {
    return colour_ ? formatted("\x1B[1;{}m{}\x1B[0m", static_cast<int>(style), text) : text;
  }

  void write(const Diagnostic& diagnostic) {
    std::uint32_t last_line = diagnostic.span.start().line;
    for (const RelatedPlace& place : diagnostic.related) last_line = std::max(last_line, place.span.start().line);
    margin_ = std::to_string(last_line).size();

    const Style style = diagnostic.severity == Severity::error ? Style::error : Style::warning;
    text_ += styled(style, formatted("{}[{}]", name_of(diagnostic.severity), diagnostic.code->name()));
    text_ += styled(Style::strong, ": " + printable(diagnostic.message)) + '\n';
    write_excerpt(diagnostic.span, '^', style);
    for (const RelatedPlace& place : diagnostic.related) {
      text_ += styled(Style::help, "note") + ": " + printable(place.message) + '\n';
      write_excerpt(place.span, '-', Style::help);
    }
    for (const Fix& fix : diagnostic.fixes) text_ += styled(Style::help, "help") + ": " + printable(fix.title) + '\n';
    text_ += '\n';
  }

  void write_excerpt(Span span, char underline, Style style) {
    const std::uint32_t number = span.start().line;
    const std::string_view all = span.file->text();
    const Span line = span.file->line(number);
    const std::uint32_t begin = std::min(span.begin, line.end);
    std::uint32_t from = begin - std::min(begin - line.begin, context_before);
    std::uint32_t to = std::min(line.end, begin + context_after);
    while (from < begin && !starts_code_point(all[from])) ++from;
    while (to < line.end && !starts_code_point(all[to])) ++to;
    const std::uint32_t end = std::clamp(span.end, begin, to);

    const std::string before = (from > line.begin ? "…" : "") + on_screen(all.substr(from, begin - from));
    const std::string marked = on_screen(all.substr(begin, end - begin));
    const std::string after = on_screen(all.substr(end, to - end)) + (to < line.end ? "…" : "");
    const std::string blank_margin = styled(Style::margin, formatted("{:{}} |", "", margin_));
    text_ += styled(Style::margin, formatted("{:{}}-->", "", margin_));
    text_ += formatted(" {}\n", printable(place_text(span)));
    if (all.empty()) return;
    text_ += blank_margin + '\n';
    text_ += styled(Style::margin, formatted("{:{}} |", number, margin_));
    text_ += line.empty() ? "\n" : formatted(" {}{}{}\n", before, marked, after);
    text_ += formatted("{} {:{}}{}\n", blank_margin, "", width_of(before),
                       styled(style, std::string(std::max<std::size_t>(width_of(marked), 1), underline)));
  }

  bool colour_;
  std::size_t margin_ = 0;
  std::string text_;
};

}  // namespace

std::string diagnostic_text(const Diagnostic& diagnostic, bool colour) {
  return TextWriter(colour).write_one(diagnostic);
}

std::string text_report(const Report& report, bool colour) { return TextWriter(colour).write(report); }

}  // namespace gfc
