#include "languages/sbl/check/scopes.h"

#include <algorithm>
#include <ranges>

namespace gfc::sbl {

Symbol* Scope::value(std::string_view name) const {
  const auto found = values.find(name);
  return found == values.end() ? nullptr : found->second;
}

Callable* Scope::function(std::string_view name, std::string_view first_label) const {
  const auto overloads = functions.find(name);
  if (overloads == functions.end()) return nullptr;
  const auto found = std::ranges::find(overloads->second, first_label, &Callable::first_label);
  return found == overloads->second.end() ? nullptr : *found;
}

std::vector<const FileScope*> FileScope::visible() const {
  std::vector<const FileScope*> files{this};
  for (const FileScope& other : std::views::reverse(all)) {
    if (&other != this && sees.contains(other.index)) files.push_back(&other);
  }
  return files;
}

std::vector<const FileScope*> FileScope::visible_with(std::string_view name) const {
  std::vector<const FileScope*> files{this};
  if (declarers == nullptr || !declarers->contains(name)) return files;
  std::ranges::copy_if(declarers->at(name), std::back_inserter(files),
                       [&](const FileScope* other) { return other != this && sees.contains(other->index); });
  return files;
}

Found<NamedType> FileScope::find_type(std::string_view name) const {
  return find(name, [&](const FileScope& file) { return file.types.contains(name) ? file.types.at(name) : nullptr; });
}

std::vector<const MemberScope*> MemberScope::lineage() const {
  std::vector<const MemberScope*> all;
  for (const MemberScope* each = this; each != nullptr; each = each->parent) all.push_back(each);
  std::ranges::reverse(all);
  return all;
}

Found<Symbol> find_value(const Site& site, std::string_view name) {
  if (site.owner != nullptr) {
    // A monster's state hides a value of the file.
    Symbol* member = site.owner->value(name);
    if (member != nullptr || site.owner->states.members.contains(name)) return {member};
  }
  return site.file->find(name, [&](const FileScope& file) { return file.value(name); });
}

Symbol* find_member(const MemberScope& monster, std::string_view name) {
  if (Symbol* own = monster.value(name)) return own;
  Symbol* shared = find_value({monster.file}, name).item;
  return shared != nullptr && shared->kind == Symbol::Kind::variable ? shared : nullptr;
}

Found<Callable> find_function(const Site& site, std::string_view name, std::string_view first_label) {
  if (Callable* member = site.owner != nullptr ? site.owner->function(name, first_label) : nullptr) return {member};
  return site.file->find(name, [&](const FileScope& file) { return file.function(name, first_label); });
}

std::vector<const Scope*> scopes_at(const Site& site) {
  const std::vector<const FileScope*> files = site.file->visible();
  std::vector<const Scope*> scopes(files.begin(), files.end());
  if (site.owner != nullptr) scopes.insert(scopes.begin(), site.owner);
  return scopes;
}

}  // namespace gfc::sbl
