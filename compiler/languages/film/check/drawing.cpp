#include "languages/film/check/drawing.h"

#include <algorithm>

#include "languages/film/check/passes.h"
#include "languages/film/check/tag_index.h"
#include "languages/film/codes.h"
#include "languages/film/settings.h"
#include "support/text.h"

namespace gfc::film {
namespace {

std::optional<PartType> type_of(const Part& part, Context& context) {
  const std::vector<Settings::Value>& aliases = context.settings[parts_setting];
  const Text& last_resort = part.symbol ? *part.symbol : part.type;
  for (const std::string* name : {&part.type.value, &last_resort.value, &part.library_symbol}) {
    const auto alias =
        std::ranges::find_if(aliases, [&](const auto& each) { return same_ignoring_case(each.key, *name); });
    const auto type = find_part_type(alias != aliases.end() ? upper_case(alias->text) : *name);
    if (!type && alias != aliases.end()) {
      context.diagnostics.report(codes::film::unknown_part, alias->span, "`{}` is not a GameFilm part",
                                 excerpt(alias->text));
    }
    if (type || alias != aliases.end()) return type;
  }
  Diagnostic& diagnostic = context.diagnostics.report(codes::film::unknown_part, last_resort.span,
                                                      "`{}` is drawn as `{}`, which is not a GameFilm part",
                                                      excerpt(part.tag.name), excerpt(last_resort.value));
  if (diagnostic.suggest(part_type_names()).fixes.empty())
    diagnostic.message += "; `[film.parts]` in gfc.toml can say which part it stands for";
  return std::nullopt;
}

/// A value that names a part wins over the symbol. One that is not in capitals was more likely meant as a title.
void check_title(const Part& part, Kind kind, Diagnostics& diagnostics) {
  if (!part.symbol) return;
  const auto drawn = find_part_type(part.library_symbol);
  const std::string_view value = part.type.span.text();
  if (!drawn || info(drawn->kind).noun == info(kind).noun || value == upper_case(value) ||
      !find_part_type(part.type.value))
    return;
  diagnostics
      .report(codes::film::title_is_part, part.type.span,
              "the value `{}` is the name of a part, so `{}` is a {} although it is drawn as a {}", excerpt(value),
              excerpt(part.tag.name), info(kind).noun, info(drawn->kind).noun)
      .relate(part.symbol->span, "this is its symbol");
}

/// A disk change's number is the digits that end its reference.
std::optional<std::uint16_t> disk_in(std::string_view tag) {
  const auto number = parse_integer(tag.substr(tag.find_last_not_of("0123456789") + 1));
  if (!number || *number > UINT16_MAX) return std::nullopt;
  return static_cast<std::uint16_t>(*number);
}

/// For a tag that is not drawn: the part that it may be a typo for, or else the list of parts.
void relate_suggestion(Diagnostic& diagnostic, const Records& drawing, const TagIndex& index) {
  if (!diagnostic.fixes.empty()) {
    const Record& meant = drawing.all[*index.find(diagnostic.fixes.front().edits.front().text)];
    diagnostic.relate(meant.tag.span, formatted("`{}` is drawn here", excerpt(meant.tag.name)));
  } else if (!drawing.all.empty()) {
    diagnostic.relate(drawing.all.front().tag.span, "the drawing's parts start here; is this export up to date?");
  }
}

}  // namespace

Records read_drawing(const Listing<Part>& parts, const Listing<Net>& nets, Context& context) {
  Records records{.may_lack_some = !parts.is_whole};
  for (const Part& part : parts.items) {
    if (!can_be_tag(part.tag.name)) {
      context.diagnostics.report(codes::film::syntax, part.tag.span,
                                 "the reference `{}` cannot be a tag, which is one word without `#` or quotes",
                                 excerpt(part.tag.name));
    }
    const auto type = type_of(part, context);
    Record& record = records.all.emplace_back(Record{part.tag});
    record.has_kind = type.has_value();
    record.is_damaged = !type || !nets.is_whole;
    if (!type) continue;
    check_title(part, type->kind, context.diagnostics);
    if (part.crossed_out) {
      context.diagnostics.report(codes::film::crossed_out, *part.crossed_out,
                                 "{} is crossed out, but is still in the film; to cut it, delete it and wire around it",
                                 describe(type->kind, part.tag.name));
    }
    record.kind = type->kind;
    record.most_links = type->most_links;
    if (record.kind == Kind::change_disk) record.data.disk = disk_in(part.tag.name);
  }
  drop_duplicates(records, context.diagnostics);
  if (!nets.is_whole) return records;

  wire(records, nets.items, context.diagnostics);
  return records;
}

void add_axi_data(Records& drawing, Records axi, Diagnostics& diagnostics) {
  const TagIndex index(drawing);
  drawing.titles = std::move(axi.titles);
  for (Record& given : axi.all) {
    if (drawing.unlisted_parts.contains(given.tag.name)) continue;
    const auto position = index.resolve(given.tag, "the drawing", diagnostics);
    if (!position && !drawing.may_lack_some) relate_suggestion(diagnostics.last(), drawing, index);
    // The record may have been meant for any part, which then lacks its data through the same mistake.
    axi.may_lack_some = axi.may_lack_some || !position;
    if (!position || !drawing.all[*position].has_kind) continue;
    Record& drawn = drawing.all[*position];
    if (info(given.kind).noun != info(drawn.kind).noun) {
      diagnostics
          .report(codes::film::wrong_kind, given.tag.span, "`{}` is drawn as a {}, not a {}", given.tag.name,
                  info(drawn.kind).noun, info(given.kind).noun)
          .relate(drawn.tag.span, "it is drawn here");
      drawn.is_damaged = true;
      continue;
    }
    if (given.count && drawn.count && given.count->name != drawn.count->name) {
      diagnostics
          .report(codes::film::wiring, given.count->span, "the relay `{}` is wired to the count `{}`, not to `{}`",
                  given.tag.name, drawn.count->name, excerpt(given.count->name))
          .relate(drawn.count->span, "it is wired here");
    } else if (given.count) {
      drawn.count = given.count;
    }
    drawn.data = std::move(given.data);
    drawn.data_span = given.tag.span;
    drawn.is_damaged = drawn.is_damaged || given.is_damaged;
  }
  for (Record& drawn : drawing.all) {
    const bool needs_data = drawn.kind == Kind::hyper || drawn.kind == Kind::burn || drawn.kind == Kind::switch_ ||
                            drawn.kind == Kind::relay || drawn.kind == Kind::change_disk;
    if (axi.may_lack_some && needs_data && !drawn.data_span) drawn.is_damaged = true;
  }
}

}  // namespace gfc::film
