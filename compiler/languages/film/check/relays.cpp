#include <map>
#include <set>

#include "languages/film/check/passes.h"
#include "languages/film/check/tag_index.h"
#include "languages/film/codes.h"
#include "support/text.h"

namespace gfc::film {
namespace {

constexpr std::size_t most_counts_named = 8;

/// Positions in `Records::all`.
using Counts = std::set<std::size_t>;

bool is_count(const Record& record) { return record.has_kind && record.kind == Kind::count; }

std::map<std::string, Counts> counts_linking_to_each_tag(const Records& records) {
  std::map<std::string, Counts> counts;
  for (std::size_t i = 0; i < records.all.size(); ++i) {
    if (!is_count(records.all[i])) continue;
    for (const Tag& link : records.all[i].links) counts[link.name].insert(i);
  }
  return counts;
}

void report_several(Record& relay, const Counts& counts, const Records& records, Diagnostics& diagnostics) {
  std::vector<std::string> names;
  names.reserve(counts.size());
  for (const std::size_t count : counts) names.push_back(formatted("`{}`", excerpt(records.all[count].tag.name)));
  diagnostics.report(codes::film::missing_data, relay.tag.span,
                     "{} has the counts {} among its backlinks, so it needs {} to say which it tests",
                     describe(relay.kind, relay.tag.name), listed_at_most(names, most_counts_named),
                     records.place_for_data ? "a wire from its pin 99, or a `RELAY` record," : "a `DATA` line");
  relay.is_damaged = true;
}

}  // namespace

void infer_relay_counts(Records& records, Diagnostics& diagnostics) {
  const TagIndex index(records);
  std::map<std::string, Counts> linking = counts_linking_to_each_tag(records);
  for (Record& relay : records.all) {
    if (relay.kind != Kind::relay || relay.count || relay.is_damaged) continue;
    Counts& counts = linking[relay.tag.name];
    // A count that `BACKLINK` lists although it does not link here is only being named, and is no way in.
    const auto take_named_count = [&](const Tag& tag) {
      const auto position = index.find(tag.name);
      return position && is_count(records.all[*position]) && counts.insert(*position).second;
    };
    if (relay.backlinks) std::erase_if(*relay.backlinks, take_named_count);
    if (counts.size() == 1) relay.count = records.all[*counts.begin()].tag;
    if (counts.size() > 1) report_several(relay, counts, records, diagnostics);
  }
}

}  // namespace gfc::film
