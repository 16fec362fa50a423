#include "languages/sbl/typed/scopes.h"

#include <algorithm>
#include <ranges>

#include "core/span_parts.h"

namespace gfc::sbl {
namespace {

void add_declarer(const FileScope& file, Declarers& declarers) {
  const auto add = [&](const auto& declarations) {
    for (const auto& each : declarations) {
      std::vector<const FileScope*>& files = declarers[each.name.text()];
      if (files.empty() || files.back() != &file) files.push_back(&file);
    }
  };
  const syntax::File& written = file.source->syntax;
  add(written.constants);
  add(written.variables);
  add(written.functions);
  add(written.enums);
  add(written.structs);
  add(written.monsters);
}

/// Modules come before their users, so only a cycle takes more than one round.
void follow_uses(std::vector<FileScope>& files) {
  for (bool has_grown = true; std::exchange(has_grown, false);) {
    for (FileScope& file : files) {
      for (const std::size_t used : file.source->uses) has_grown = file.sees.add_all(files[used].sees) || has_grown;
    }
  }
}

/// Looks in a file, and then in the modules that it sees. `find_in` looks in one file, and gives null for nothing.
template <typename Item>
Found<Item> find_from(const FileScope& start, std::string_view name, const auto& find_in) {
  Found<Item> found{find_in(start)};
  if (found.item != nullptr || start.declarers == nullptr) return found;
  const FileScope* home = nullptr;
  for (const FileScope* file : start.visible_with(name)) {
    const Item* item = home == nullptr || !home->sees.contains(file->index) ? find_in(*file) : nullptr;
    if (item == nullptr) continue;
    // What the arena declares gives way to a module's own.
    if (home == nullptr || home->source->is_built_in) {
      found.item = item;
      home = file;
    } else if (!file->source->is_built_in && !found.item->is_same_as(*item)) {
      found.rival = item;
    }
  }
  return found;
}

}  // namespace

const Symbol* Scope::value(std::string_view name) const {
  const auto found = values.find(name);
  return found == values.end() ? nullptr : found->second;
}

std::span<const Callable* const> Scope::overloads(std::string_view name) const {
  const auto found = functions.find(name);
  return found == functions.end() ? std::span<const Callable* const>() : found->second;
}

const Callable* Scope::function(std::string_view name, std::string_view first_label) const {
  const std::span candidates = overloads(name);
  const auto found = std::ranges::find(candidates, first_label, &Callable::first_label);
  return found == candidates.end() ? nullptr : *found;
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

std::vector<const Monster*> Monster::lineage() const {
  std::vector<const Monster*> all;
  for (const Monster* each = this; each != nullptr; each = each->parent) all.push_back(each);
  std::ranges::reverse(all);
  return all;
}

std::vector<const Monster*> Monster::descendants() const {
  std::vector<const Monster*> all = heirs;
  for (std::size_t i = 0; i < all.size(); ++i) std::ranges::copy(all[i]->heirs, std::back_inserter(all));
  return all;
}

bool Monster::is_a(const Monster& kind) const { return this == &kind || (parent != nullptr && parent->is_a(kind)); }

Span TestBlock::span_of(runtime::sbl::MapPlace place) const {
  const syntax::Expression& row = map_call->arguments[place.line].value;
  if (place.begin >= place.end) return row.span;
  const std::string_view text = row.span.text();
  const std::size_t begin = text.find_first_not_of("( \t\r\n"), end = text.find_last_not_of(") \t\r\n") + 1;
  const Span inside = inside_quotes(row.span.of(text.substr(begin, end - begin)));
  // The literal has one byte more than its value for each escape.
  const auto offset_of = [&](std::size_t wanted) {
    std::uint32_t at = 0;
    for (std::size_t i = 0; i < wanted && at < inside.text().size(); ++i)
      at += starts_with_escape(inside.text().substr(at), "nt") ? 2 : 1;
    return inside.begin + at;
  };
  return {inside.file, offset_of(place.begin), offset_of(place.end)};
}

Found<Symbol> find_value(const Site& site, std::string_view name) {
  if (site.owner != nullptr) {
    // A monster's state hides a value of the file.
    const Symbol* member = site.owner->value(name);
    if (member != nullptr || site.owner->state_type.members.contains(name)) return {member};
  }
  return find_from<Symbol>(*site.file, name, [&](const FileScope& file) { return file.value(name); });
}

Found<Callable> find_function(const Site& site, std::string_view name, std::string_view first_label) {
  if (const Callable* member = site.owner != nullptr ? site.owner->function(name, first_label) : nullptr)
    return {member};
  return find_from<Callable>(*site.file, name, [&](const FileScope& file) { return file.function(name, first_label); });
}

Found<NamedType> find_type(const Site& site, std::string_view name) {
  return find_from<NamedType>(*site.file, name, [&](const FileScope& file) {
    return file.types.contains(name) ? file.types.at(name) : nullptr;
  });
}

const Symbol* find_member(const Monster& monster, std::string_view name) {
  if (const Symbol* own = monster.value(name)) return own;
  const Symbol* shared = find_value({monster.file}, name).item;
  return shared != nullptr && shared->kind == Symbol::Kind::extern_variable ? shared : nullptr;
}

std::vector<const Scope*> scopes_at(const Site& site) {
  const std::vector<const FileScope*> files = site.file->visible();
  std::vector<const Scope*> scopes(files.begin(), files.end());
  if (site.owner != nullptr) scopes.insert(scopes.begin(), site.owner);
  return scopes;
}

std::vector<FileScope> file_scopes(std::span<const Source> sources, Declarers& declarers) {
  std::vector<FileScope> files(sources.size());
  for (FileScope& file : std::views::reverse(files)) {
    file.index = static_cast<std::size_t>(&file - files.data());
    file.source = &sources[file.index];
    file.all = files;
    file.sees = FileSet(files.size());
    file.sees.add(file.index);
    if (files.size() == 1) continue;
    file.declarers = &declarers;
    add_declarer(file, declarers);
  }
  follow_uses(files);
  return files;
}

}  // namespace gfc::sbl
