#include "ide/references.h"

#include <algorithm>
#include <map>
#include <set>

#include "support/text.h"

namespace gfc {
namespace {

using Place = std::pair<const SourceFile*, std::uint32_t>;

/// The symbols that could be meant, each with its occurrences, and the other way round.
struct Namesakes {
  std::map<const Symbol*, std::vector<const Occurrence*>> occurrences;
  std::multimap<Place, const Symbol*> by_place;

  void add(const Index& index, std::string_view name) {
    std::vector<bool> is_namesake;
    is_namesake.reserve(index.symbols().size());
    for (const Symbol& symbol : index.symbols()) is_namesake.push_back(same_ignoring_case(symbol.name, name));
    for (const auto& [file, lists] : index.files()) {
      for (const Occurrence& occurrence : lists.occurrences) {
        if (!is_namesake[occurrence.symbol]) continue;
        occurrences[&index[occurrence.symbol]].push_back(&occurrence);
        by_place.emplace(Place{file, occurrence.span.begin}, &index[occurrence.symbol]);
      }
    }
  }
};

const Symbol* symbol_at(std::span<const Index* const> indices, Span name) {
  for (const Index* index : indices) {
    for (const Occurrence& occurrence : index->in(*name.file).occurrences_at(name.begin)) {
      if (occurrence.span == name) return &(*index)[occurrence.symbol];
    }
  }
  return nullptr;
}

/// Each unit has a symbol of its own for a word of the language, or for a file.
bool is_same_built_in(const Symbol& one, const Symbol& other) {
  return one.declaration.file == nullptr && other.declaration.file == nullptr && one.kind == other.kind &&
         one.signature == other.signature && one.documentation == other.documentation && one.target == other.target;
}

}  // namespace

References find_references(std::span<const Index* const> indices, Span name) {
  const Symbol* first = symbol_at(indices, name);
  if (first == nullptr) return {};
  Namesakes namesakes;
  for (const Index* index : indices) namesakes.add(*index, first->name);

  References found;
  std::set<const Symbol*> reached;
  std::vector<const Symbol*> pending;
  const auto reach = [&](const Symbol* symbol) {
    if (reached.insert(symbol).second) pending.push_back(symbol);
  };
  reach(first);
  for (const auto& [symbol, occurrences] : namesakes.occurrences) {
    if (is_same_built_in(*symbol, *first)) reach(symbol);
  }
  std::map<Place, Reference> places;
  while (!pending.empty()) {
    found.symbols.push_back(pending.back());
    pending.pop_back();
    for (const Occurrence* occurrence : namesakes.occurrences[found.symbols.back()]) {
      const Place place{occurrence->span.file, occurrence->span.begin};
      const auto [entry, is_new] = places.try_emplace(place, Reference{occurrence->span, false});
      if (occurrence->role == Occurrence::Role::declaration) entry->second.is_declaration = true;
      if (!is_new) continue;
      const auto [begin, end] = namesakes.by_place.equal_range(place);
      for (auto other = begin; other != end; ++other) reach(other->second);
    }
  }
  for (const auto& [place, reference] : places) found.places.push_back(reference);
  std::ranges::stable_sort(found.places, {},
                           [](const Reference& each) -> auto& { return each.span.file->path().native(); });
  return found;
}

}  // namespace gfc
