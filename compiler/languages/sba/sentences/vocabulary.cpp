#include "languages/sba/sentences/vocabulary.h"

#include <algorithm>

#include "languages/sba/sentences/verbs.h"
#include "languages/sba/sentences/words.h"
#include "support/text.h"

namespace gfc::sba {
namespace {

constexpr std::size_t most_shown = 3;
constexpr std::size_t longest_compared = 64;

void add(Lexicon& lexicon, std::string_view form, const std::string& name) {
  const auto [entry, is_new] = lexicon.names.emplace(spoken(form), name);
  lexicon.longest = std::max(lexicon.longest, entry->first.size());
}

}  // namespace

Vocabulary::Vocabulary(const Contents& contents) {
  for (const auto& [name, path] : contents.characters.files) add(characters, name, name);
  for (const auto& [name, path] : contents.backgrounds.files) add(backgrounds, name, name);
  std::vector<std::string> actions;
  for (const auto& [action, variants] : contents.variants) {
    if (contents.has_actor(action)) actions.push_back(action);
  }
  for (const auto& [form, action] : forms_of_verbs(actions)) add(verbs, form, action);
}

std::vector<std::string> nearest_names(std::string_view word, const Lexicons& lexicons) {
  std::map<std::string_view, std::size_t> distances;
  for (const Lexicon* lexicon : lexicons) {
    for (const auto& [form, name] : lexicon->names) {
      const std::size_t distance = edit_distance(word.substr(0, longest_compared), form);
      std::size_t& least = distances.emplace(name, distance).first->second;
      least = std::min(least, distance);
    }
  }
  std::vector<std::pair<std::size_t, std::string_view>> ranked;
  ranked.reserve(distances.size());
  for (const auto& [name, distance] : distances) ranked.emplace_back(distance, name);
  std::ranges::sort(ranked);
  std::vector<std::string> names;
  for (const auto& [distance, name] : ranked) {
    // Beside a near miss, the rest are noise.
    if (names.size() == most_shown || distance > 2 * ranked.front().first) break;
    names.emplace_back(name);
  }
  return names;
}

}  // namespace gfc::sba
