#include "core/index.h"

#include <algorithm>
#include <tuple>

namespace gfc {
namespace {

template <typename Item>
void sort_without_repeats(std::vector<Item>& items, const auto& key) {
  std::ranges::stable_sort(items, {}, key);
  items.erase(std::ranges::unique(items, {}, key).begin(), items.end());
}

}  // namespace

std::span<const Occurrence> FileIndex::occurrences_at(std::uint32_t offset) const {
  const auto begin_of = [](const Occurrence& occurrence) { return occurrence.span.begin; };
  const auto after = std::ranges::upper_bound(occurrences, offset, {}, begin_of);
  if (after == occurrences.begin() || after[-1].span.end < offset) return {};
  return std::ranges::equal_range(occurrences, after[-1].span.begin, {}, begin_of);
}

const Note* FileIndex::note_at(std::uint32_t offset) const {
  const Note* innermost = nullptr;
  for (const Note& note : notes) {
    if (note.span.begin <= offset && offset <= note.span.end) innermost = &note;
  }
  return innermost;
}

SymbolId Index::declare(Symbol symbol) {
  const auto id = static_cast<SymbolId>(symbols_.size());
  add(symbols_.emplace_back(std::move(symbol)).declaration, Occurrence::Role::declaration, id);
  return id;
}

void Index::add(Span span, Occurrence::Role role, SymbolId symbol) {
  if (!span.empty()) files_[span.file].occurrences.push_back({span, role, symbol});
}

void Index::link(Span span, const Path& target) {
  const auto [known, is_new] = linked_.try_emplace(target.native());
  if (is_new) {
    known->second = declare({.name = target.filename(),
                             .kind = SymbolKind::file,
                             .signature = target.parent_path().filename() / target.filename(),
                             .target = target});
  }
  use(span, known->second);
}

void Index::outline(Heading heading) { files_[heading.span.file].headings.push_back(std::move(heading)); }

void Index::hint(Span span, Hint::Kind kind, std::string label) {
  files_[span.file].hints.push_back({span, kind, std::move(label)});
}

void Index::annotate(Span span, std::string markdown) {
  files_[span.file].notes.push_back({span, std::move(markdown)});
}

void Index::finish() {
  const auto outermost_first = [](Span span) { return std::pair(span.begin, -std::int64_t{span.end}); };
  for (auto& [file, lists] : files_) {
    sort_without_repeats(lists.occurrences,
                         [](const Occurrence& each) { return std::tuple(each.span.begin, each.role, each.symbol); });
    sort_without_repeats(lists.headings, [&](const Heading& heading) { return outermost_first(heading.extent); });
    sort_without_repeats(lists.hints, [](const Hint& hint) { return std::pair(hint.span.begin, hint.kind); });
    sort_without_repeats(lists.notes, [&](const Note& note) { return outermost_first(note.span); });
  }
  built_in_.clear();
  linked_.clear();
}

const FileIndex& Index::in(const SourceFile& file) const {
  static const FileIndex empty;
  const auto found = files_.find(&file);
  return found == files_.end() ? empty : found->second;
}

}  // namespace gfc
