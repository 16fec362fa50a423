#include <algorithm>

#include "languages/film/codes.h"
#include "languages/film/syntax/parse.h"
#include "languages/film/syntax/record_builder.h"
#include "support/text.h"
#include "syntax/antlr_reader.h"

#include <NetlistLexer.h>
#include <NetlistParser.h>
#include <XrefLexer.h>
#include <XrefParser.h>

namespace gfc::film {
namespace {

using grammar::NetlistParser;
using grammar::XrefParser;
using Words = std::vector<Span>;

bool has_word(const Words& row, std::string_view word) {
  return std::ranges::any_of(row, [&](Span span) { return same_ignoring_case(span.text(), word); });
}

/// Splits a row of a cross-reference under the titles of its header. A cell's words are one space apart, but so may
/// two full cells be, and then the alignment with the header tells them apart.
std::map<std::string, Text> cells_of(const Words& row, const Words& header) {
  std::map<std::string, Text> cells;
  auto word = row.begin();
  for (auto title = header.begin(); title != header.end() && word != row.end(); ++title) {
    const std::string name = lower_case(title->text());
    Text cell{upper_case(word->text()), *word};
    for (++word; word != row.end() && name != "item" && name != "reference"; ++word) {
      const std::string_view gap = Span{word->file, cell.span.end, word->begin}.text();
      const bool is_aligned = title + 1 != header.end() && word->start().column == title[1].start().column &&
                              cell.span.start().column == title->start().column;
      if (count_code_points(gap) != 1 || gap == "\t" || is_aligned || word->text().starts_with("<<<")) break;
      cell.value += " " + upper_case(word->text());
      cell.span.end = word->end;
    }
    cells.emplace(name, std::move(cell));
  }
  return cells;
}

void add_part(const Words& row, const Words& header, Listing<Part>& parts, Diagnostics& diagnostics) {
  // The title block comes again on each page.
  if (has_word(row, "Revised:") || has_word(row, "Revision:") || has_word(row, "Reference")) return;
  auto cells = cells_of(row, header);
  const bool is_numbered = has_word(header, "Item");
  if (is_numbered ? !parse_integer(cells["item"].value) : row.size() < 2) return;
  if (cells.contains("reference") && cells.contains("part")) {
    parts.items.push_back({tag_at(cells["reference"].span), cells["part"]});
  } else {
    diagnostics.report(codes::film::syntax, row.front().through(row.back()), "this row needs a reference and a part");
    parts.is_whole = false;
  }
}

/// The first line that is not blank, trimmed; or an empty span.
Span first_words(const SourceFile& file) {
  for (std::uint32_t number = 1; number <= file.line_count(); ++number) {
    if (const std::string_view line = trimmed(file.line(number).text()); !line.empty()) return file.whole().of(line);
  }
  return file.whole().at_start();
}

}  // namespace

Drawing parse_netlist(const SourceFile& file, ParseContext& context) {
  const Span first = first_words(file);
  if (first.text().starts_with('(')) return parse_kicad_netlist(file, context);
  if (first.empty() || first.text().starts_with("<?xml") || first.text().starts_with(".title")) {
    context.diagnostics.report(codes::film::syntax, first, "{}",
                               first.empty() ? "this netlist is empty; export it again" : other_format_advice);
    return {{.is_whole = false}};
  }
  const antlr::Grammar grammar{codes::film::syntax, {}, {{NetlistParser::NUMBER, "a pin's number"}}};
  antlr::Reader<grammar::NetlistLexer, NetlistParser> reader(file.whole(), grammar, context);
  std::vector<Net> nets(1);
  reader.for_each(&NetlistParser::line, [&](NetlistParser::LineContext* line) {
    if (antlr::is_broken(line)) return;
    if (line->REMARK() != nullptr) {
      nets.push_back({excerpt(trimmed(reader.span(line->REMARK()).text().substr(std::string_view(".REM").size())))});
    }
    for (auto* pin : line->pin()) {
      const auto number = parse_integer(reader.span(pin->number).text()).value_or(INT64_MAX);
      nets.back().pins.push_back({tag_at(reader.span(pin->part)), number, reader.span(pin)});
    }
  });
  std::erase_if(nets, [](const Net& net) { return net.pins.empty(); });
  return {{std::move(nets), reader.abandoned().empty()}};
}

Listing<Part> parse_cross_reference(const SourceFile& file, ParseContext& context) {
  const antlr::Grammar grammar{codes::film::syntax};
  antlr::Reader<grammar::XrefLexer, XrefParser> reader(file.whole(), grammar, context);
  Listing<Part> parts;
  Words header;
  reader.for_each(&XrefParser::row, [&](XrefParser::RowContext* rule) {
    Words row;
    for (auto* word : rule->WORD()) row.push_back(reader.span(word));
    if (has_word(row, "Reference") && has_word(row, "Part")) {
      header = std::move(row);
    } else if (!header.empty() && !row.empty()) {
      add_part(row, header, parts, context.diagnostics);
    }
  });
  if (header.empty()) {
    context.diagnostics.report(codes::film::syntax, file.line(1),
                               "this cross-reference has no header row with the columns `Reference` and `Part`");
    parts.is_whole = false;
  }
  return parts;
}

}  // namespace gfc::film
