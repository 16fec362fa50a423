#include "languages/sbl/verify/outside_uses.h"

#include <algorithm>
#include <unordered_set>

#include "languages/sbl/check/observer.h"
#include "languages/sbl/check/program.h"
#include "languages/sbl/codes.h"
#include "languages/sbl/syntax/parse.h"
#include "support/failure.h"
#include "support/text.h"

namespace gfc::sbl {
namespace {

/// Names in their declarations. Each views the file's own text, by whose address Warnings knows it.
using Names = std::vector<std::string_view>;

bool is_about_use(const Diagnostic& diagnostic) {
  return diagnostic.code == &codes::sbl::unused || diagnostic.code == &codes::sbl::unreachable;
}

/// Where the names are declared that another file can see. Locals and what belongs to a test are not among them.
std::unordered_set<const char*> visible_outside(const SourceFile& file) {
  ParseContext already_reported;
  const syntax::File syntax = parse(file, already_reported);
  std::unordered_set<const char*> names;
  const auto add = [&](const auto&... lists) {
    (std::ranges::for_each(lists, [&](const auto& declared) { names.insert(declared.name.text.data()); }), ...);
  };
  add(syntax.constants, syntax.functions);
  for (const syntax::Monster& monster : syntax.monsters)
    add(monster.constants, monster.variables, monster.functions, monster.states);
  return names;
}

bool mentions(const SourceFile& file, std::string_view word) {
  const std::string_view text = file.text();
  for (std::size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || !is_in_name(text[at - 1])) && (end == text.size() || !is_in_name(text[end]))) return true;
  }
  return false;
}

std::vector<const SourceFile*> files_beside(const SourceFile& file, Files& files) {
  const Path folder = file.path().parent_path();
  std::vector<const SourceFile*> found;
  for (const Folder::Entry& entry : files.folder(folder).entries()) {
    if (entry.is_folder || entry.name.starts_with('.') || !entry.lowered.ends_with(".sbl")) continue;
    try {
      const SourceFile* other = files.source(folder / entry.name);
      if (other != nullptr && other != &file) found.push_back(other);
    } catch (const Failure&) {
      continue;  // Its own check reports that it cannot be read.
    }
  }
  return found;
}

/// The files beside it that mention its name, those that mention theirs, and so on. Any that uses it is among them.
std::vector<const SourceFile*> possible_users(const SourceFile& file, Files& files) {
  std::vector<const SourceFile*> users{&file}, others = files_beside(file, files);
  for (std::size_t i = 0; i < users.size(); ++i) {
    const std::string module = users[i]->path().stem();
    std::erase_if(others, [&](const SourceFile* other) {
      const bool may_use = mentions(*other, module) && other->is_plain_text();
      if (may_use) users.push_back(other);
      return may_use;
    });
  }
  users.erase(users.begin());
  return users;
}

/// Takes from the names those that the checked program uses.
class UseFinder final : public Observer {
 public:
  explicit UseFinder(Names& unused) : unused_(unused) {}

  void finish(Program& program) override {
    std::erase_if(unused_, [&](std::string_view name) { return program.warnings.is_used({name}); });
  }

 private:
  Names& unused_;
};

void remove_those_used_by(const SourceFile& user, const SourceFile& file, Names& unused, const Options& options,
                          const Context& context) {
  const auto is_mentioned = [&](std::string_view name) { return mentions(user, name); };
  if (std::ranges::none_of(unused, is_mentioned)) return;
  Context apart{{context.cancellation}, context.files, context.settings, context.is_enabled};
  const std::vector<Source> sources = read_sources(user, apart);
  if (std::ranges::count(sources, &file, &Source::file) == 0) return;
  UseFinder finder(unused);
  check(sources, options, apart.diagnostics, &finder);
  // A mistake may hide a use.
  if (apart.diagnostics.error_count() != 0) std::erase_if(unused, is_mentioned);
}

}  // namespace

void drop_warnings_of_names_used_outside(std::vector<Diagnostic>& diagnostics, const SourceFile& file,
                                         const Options& options, Context& context) {
  const auto is_shown = [&](const Diagnostic& each) {
    return is_about_use(each) && context.is_enabled(*each.code, file);
  };
  if (std::ranges::none_of(diagnostics, is_shown)) return;
  const bool is_library = std::ranges::count(module_folders(context.settings), file.path().parent_path()) != 0;
  const std::vector<const SourceFile*> users =
      is_library ? std::vector<const SourceFile*>() : possible_users(file, context.files);
  if (!is_library && users.empty()) return;

  std::unordered_set<const char*> used = visible_outside(file);
  Names unused;
  for (const Diagnostic& each : diagnostics) {
    if (!is_library && is_shown(each) && used.contains(each.span.text().data())) unused.push_back(each.span.text());
  }
  for (const SourceFile* user : users) remove_those_used_by(*user, file, unused, options, context);
  for (const std::string_view name : unused) used.erase(name.data());
  std::erase_if(diagnostics,
                [&](const Diagnostic& each) { return is_shown(each) && used.contains(each.span.text().data()); });
}

}  // namespace gfc::sbl
