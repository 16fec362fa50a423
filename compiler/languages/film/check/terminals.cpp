#include <algorithm>

#include "languages/film/check/passes.h"
#include "languages/film/codes.h"

namespace gfc::film {
namespace {

bool is_start_terminal(const Record& record) { return record.kind == Kind::terminal && !record.links.empty(); }

const Tag* find_tag(const std::vector<Tag>& tags, std::string_view name) {
  const auto found = std::ranges::find(tags, name, &Tag::name);
  return found == tags.end() ? nullptr : &*found;
}

Record added_terminal(std::string_view name, Span place) {
  return {.tag = {std::string(name), place.at_start()}, .kind = Kind::terminal};
}

/// Drops the links of a terminal that only say "nothing here".
void drop_placeholders(Record& record, Origin origin) {
  const bool is_terminal = record.kind == Kind::terminal;
  if (is_terminal && origin == Origin::master_list) {
    std::erase_if(record.links, [](const Tag& tag) { return tag.name.empty() || tag.name == end_tag; });
  }
  if (!record.backlinks) return;
  std::erase_if(*record.backlinks, [&](const Tag& tag) {
    return tag.name.empty() || (is_start_terminal(record) && tag.name == start_tag);
  });
}

void check_reserved_tag(const Record& record, Diagnostics& diagnostics) {
  const bool is_start = record.tag.name == start_tag;
  if ((!is_start && record.tag.name != end_tag) || record.is_damaged) return;
  if (record.kind == Kind::terminal && is_start_terminal(record) == is_start) return;
  diagnostics.report(codes::film::duplicate_tag, record.tag.span,
                     "`{}` stands for the film's {}, so only that terminal can have it as its tag", record.tag.name,
                     is_start ? "start" : "end");
}

void settle_start(Records& records, Origin origin, Span whole, Diagnostics& diagnostics) {
  std::vector<Record>& all = records.all;
  const bool start_is_a_tag = std::ranges::any_of(all, [](const Record& r) { return r.tag.name == start_tag; });
  std::optional<std::size_t> first;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const Tag* mention = all[i].backlinks && !start_is_a_tag ? find_tag(*all[i].backlinks, start_tag) : nullptr;
    if (mention == nullptr && !is_start_terminal(all[i])) continue;
    if (!first || (origin == Origin::drawing && all[*first].is_damaged)) {
      first = i;
      continue;
    }
    if (origin == Origin::drawing && all[i].is_damaged) continue;
    diagnostics
        .report(codes::film::start, mention != nullptr ? mention->span : all[i].tag.span,
                "the film already has a start")
        .relate(all[*first].tag.span, "it starts here");
  }
  const auto start = all.begin() + static_cast<std::ptrdiff_t>(first.value_or(0));
  if (first && is_start_terminal(*start)) {
    std::rotate(all.begin(), start, start + 1);
  } else if (origin == Origin::master_list && !all.empty()) {
    Record terminal = added_terminal(start_tag, start->tag.span);
    terminal.links = {start->tag};
    // With no START anywhere, the first record's BACKLINK line is not wrong to leave it out.
    if (!first && start->backlinks) start->backlinks->insert(start->backlinks->begin(), terminal.tag);
    if (!start_is_a_tag) all.insert(all.begin(), std::move(terminal));
  } else if (!records.may_lack_some && std::ranges::none_of(all, &Record::is_damaged)) {
    diagnostics.report(codes::film::start, whole, "the film has no start: {}",
                       origin == Origin::drawing ? "draw a `JUMPER` whose output leads to its first part"
                                                 : "it needs at least one record");
  }
}

void settle_end(std::vector<Record>& all) {
  const Tag* mention = nullptr;
  for (const Record& record : all) {
    if (record.tag.name == end_tag) return;
    if (mention == nullptr) mention = find_tag(record.links, end_tag);
  }
  if (mention != nullptr) all.push_back(added_terminal(end_tag, mention->span));
}

}  // namespace

void settle_terminals(Records& records, Origin origin, Span whole, Diagnostics& diagnostics) {
  for (Record& record : records.all) {
    drop_placeholders(record, origin);
    check_reserved_tag(record, diagnostics);
  }
  settle_start(records, origin, whole, diagnostics);
  settle_end(records.all);
}

}  // namespace gfc::film
