#include "languages/sbl/verify/outside_uses.h"

#include <algorithm>

#include "languages/sbl/codes.h"
#include "languages/sbl/compile.h"
#include "languages/sbl/settings.h"
#include "languages/sbl/verify/checks.h"
#include "support/failure.h"
#include "support/text.h"

namespace gfc::sbl {
namespace {

bool is_about_use(const Diagnostic& diagnostic) {
  return diagnostic.code == &codes::sbl::unused || diagnostic.code == &codes::sbl::unreachable ||
         diagnostic.code == &codes::sbl::replaces_nothing;
}

/// Where the names are declared that another file can see. Locals and what belongs to a test are not among them.
Uses visible_outside(const syntax::File& file) {
  Uses names;
  const auto add = [&](const auto&... lists) {
    (std::ranges::for_each(lists, [&](const auto& declared) { names.add(declared.name); }), ...);
  };
  add(file.constants, file.functions, file.structs, file.events);
  for (const syntax::Function& each : file.structs) add(each.parameters);
  for (const syntax::Monster& monster : file.monsters)
    add(monster.constants, monster.variables, monster.functions, monster.states, monster.groups);
  return names;
}

void add_files_in(const Path& folder, const SourceFile& file, Files& files, std::vector<const SourceFile*>& found) {
  for (const Folder::Entry& entry : files.folder(folder).entries()) {
    if (entry.is_folder || entry.name.starts_with('.') || !entry.lowered.ends_with(".sbl")) continue;
    try {
      const SourceFile* other = files.source(folder / entry.name);
      if (other != nullptr && other != &file) found.push_back(other);
    } catch (const Failure&) {
      continue;  // Its own check reports that it cannot be read.
    }
  }
}

/// The files beside it, or in the project's folders above, that mention its name, those that mention theirs, and so on.
/// Any that uses it is among them.
std::vector<const SourceFile*> possible_users(const SourceFile& file, Context& context) {
  std::vector<const SourceFile*> users{&file}, others;
  add_files_in(file.path().parent_path(), file, context.files, others);
  for (const Path& folder : folders_above(file, context.settings.root))
    add_files_in(folder, file, context.files, others);
  for (std::size_t i = 0; i < users.size(); ++i) {
    const std::string module = users[i]->path().stem();
    std::erase_if(others, [&](const SourceFile* other) {
      const bool may_use = mentions(other->text(), module) && other->is_plain_text();
      if (may_use) users.push_back(other);
      return may_use;
    });
  }
  users.erase(users.begin());
  return users;
}

void remove_those_used_by(const SourceFile& user, const SourceFile& file, std::vector<Span>& unused,
                          const Options& options, const Context& context) {
  const auto is_mentioned = [&](Span name) { return mentions(user.text(), name.text()); };
  if (std::ranges::none_of(unused, is_mentioned)) return;
  Context apart = apart_from(context);
  std::vector<Source> sources = read_sources(user, apart);
  if (std::ranges::count(sources, &file, &Source::file) == 0) return;
  const Compiled compiled = compile(std::move(sources), options, apart.diagnostics);
  if (compiled.is_cancelled()) return;
  std::erase_if(unused, [&](Span name) { return compiled.program().uses.has(name); });
  if (apart.diagnostics.error_count() != 0) {
    // A mistake may hide a use.
    std::erase_if(unused, is_mentioned);
  } else {
    const Uses states = reachable_states(compiled.program(), compiled);
    std::erase_if(unused, [&](Span name) { return states.has(name); });
  }
}

}  // namespace

bool mentions(std::string_view text, std::string_view word) {
  for (std::size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || !is_in_name(text[at - 1])) && (end == text.size() || !is_in_name(text[end]))) return true;
  }
  return false;
}

void drop_warnings_of_names_used_outside(std::vector<Diagnostic>& diagnostics, const Source& source,
                                         const Options& options, Context& context) {
  const SourceFile& file = *source.file;
  const auto is_shown = [&](const Diagnostic& each) {
    return is_about_use(each) && context.is_enabled(*each.code, file);
  };
  if (std::ranges::none_of(diagnostics, is_shown)) return;
  const bool is_library = std::ranges::count(module_folders(context.settings), file.path().parent_path()) != 0;
  const std::vector<const SourceFile*> users =
      is_library ? std::vector<const SourceFile*>() : possible_users(file, context);
  if (!is_library && users.empty()) return;

  Uses used = visible_outside(source.syntax);
  std::vector<Span> unused;
  for (const Diagnostic& each : diagnostics) {
    if (!is_library && is_shown(each) && used.has(each.span)) unused.push_back(each.span);
  }
  for (const SourceFile* user : users) remove_those_used_by(*user, file, unused, options, context);
  for (const Span name : unused) used.remove(name);
  std::erase_if(diagnostics, [&](const Diagnostic& each) {
    return is_shown(each) && used.has(each.span) && !(is_library && each.code == &codes::sbl::replaces_nothing);
  });
}

}  // namespace gfc::sbl
