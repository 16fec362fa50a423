#include "languages/scene/syntax/block_comments.h"

#include "languages/scene/codes.h"
#include "languages/scene/syntax/parse.h"
#include "support/text.h"

namespace gfc::scene {
namespace {

constexpr std::string_view opening = "/*", closing = "*/", line_comment = "//";

void check_comment(Span comment, Diagnostics& diagnostics) {
  const SourceFile& file = *comment.file;
  const Span first_line = file.line(file.line_of(comment.begin)), last_line = file.line(file.line_of(comment.end));
  const std::string_view before = trimmed(first_line.through(comment.at_start()).text());
  const std::string_view after = trimmed(comment.at_end().through(last_line).text());
  const bool is_one_line = first_line == last_line, ends_line = after.empty() || after.starts_with(line_comment);
  // G-Engine ignores what follows a header, and gives its condition to the Sheep compiler.
  if (is_one_line && before.starts_with('[')) return;

  const std::string_view last_part = trimmed(last_line.through(comment).text());
  std::string_view misreading;
  if (!before.empty()) {
    misreading = "knows `/*` only at the start of a line, so it reads this comment as data";
  } else if (last_part.starts_with(opening) || last_part.find(line_comment) != std::string_view::npos) {
    misreading =
        "misses a `*/` on a line that starts with `/*` or has `//`, so it skips the lines after this comment too";
  } else if (!ends_line) {
    misreading = "skips the whole line of a `*/`, so it loses what follows this comment";
  } else {
    return;
  }
  Diagnostic& diagnostic =
      diagnostics.report(codes::sif::block_comment, comment.of(comment.text().substr(0, opening.size())),
                         "G-Engine {}; use `//`", misreading);
  if (!is_one_line || !ends_line) return;
  const std::string_view words =
      comment.text().substr(opening.size(), comment.text().size() - opening.size() - closing.size());
  diagnostic.fix("write `//`", comment,
                 formatted("{}{}", line_comment, words.substr(0, words.find_last_not_of(" \t") + 1)));
}

}  // namespace

void check_block_comments(const SourceFile& file, Diagnostics& diagnostics) {
  if (file.text().find(opening) == std::string_view::npos) return;
  for (const Token& token : lex_into_braces(file)) {
    const std::string_view text = token.text();
    // One that is never closed is a syntax error.
    if (token.kind == Token::Kind::comment && text.starts_with(opening) &&
        text.substr(opening.size()).ends_with(closing))
      check_comment(token.span, diagnostics);
  }
}

}  // namespace gfc::scene
