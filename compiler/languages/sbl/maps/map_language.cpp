#include "languages/sbl/maps/map_language.h"

#include <algorithm>
#include <ranges>

#include "core/knock_on_edits.h"
#include "languages/sbl/ide/ide.h"
#include "languages/sbl/maps/kept_places.h"
#include "languages/sbl/maps/legend_names.h"
#include "languages/sbl/maps/map_editing.h"
#include "languages/sbl/maps/ownership.h"
#include "languages/sbl/settings.h"
#include "support/failure.h"

namespace gfc::sbl {
namespace {

using runtime::sbl::ArenaMap;

/// A map can have millions of starts.
constexpr std::size_t most_starts_explained = 4096;

class MapAnalysis final : public Analysis {
 public:
  std::vector<std::string> forms() const override { refuse(); }
  std::string dump(const DumpRequest& /*request*/) const override { refuse(); }

 private:
  [[noreturn]] static void refuse() { throw Failure("a map has no other form; `gfc preview` of its source shows it"); }
};

void index_map(const ArenaMap& map, const MapLocator& locate, const Program& program, Index& index) {
  std::vector<Reference> references;
  add_legend_references(program, map, locate, references);
  index_names(program, references, index);
  for (const ArenaMap::Start& start : map.starts | std::views::take(most_starts_explained)) {
    const auto monster = std::ranges::find_if(program.parents_first, [&](const Monster* each) {
      return map.stands_for(start.letter, each->written->name.text());
    });
    if (monster == program.parents_first.end()) continue;
    index.annotate(locate(start.place), formatted("`{}` starts here, in column {} of row {}.",
                                                  (*monster)->written->name.text(), start.cell.x, start.cell.y));
  }
}

void check_map_file(const SourceFile& file, Context& context) {
  const std::optional<ArenaMap> map = read_map(file, context.diagnostics);
  Context apart = apart_from(context);
  // Even a map that cannot be read looks at its source, so that an editor knows what a rename there could spoil.
  std::vector<Source> sources = sources_for(file.path(), map ? &*map : nullptr, apart);
  if (!map || sources.empty()) return;
  const Compiled compiled = compile(std::move(sources), options_in(context), apart.diagnostics);
  if (compiled.is_cancelled()) return;
  if (context.index != nullptr) index_map(*map, locator_in(file), compiled.program(), *context.index);
  if (apart.diagnostics.error_count() == 0) check_whole_map(compiled, *map, locator_in(file), context.diagnostics);
}

/// Null where the map has no source.
std::unique_ptr<Program> program_of_map(const SourceFile& file, Context& context) {
  const std::optional<ArenaMap> map = read_map(file, context.diagnostics);
  std::vector<Source> sources = sources_for(file.path(), map ? &*map : nullptr, context);
  if (sources.empty()) return nullptr;
  std::unique_ptr<Program> program = check(std::move(sources), options_in(context), context.diagnostics);
  return context.cancellation.stop_requested() ? nullptr : std::move(program);
}

class MapLanguage final : public Language, public KnockOnEdits {
 public:
  std::vector<std::string_view> extensions() const override { return {".map"}; }
  bool takes_expectations(const Path& /*path*/) const override { return false; }

  bool claims(const Path& path, Files& files) const override {
    try {
      const SourceFile* file = sources_near(path, files).empty() ? nullptr : files.source(path);
      return file != nullptr && looks_like_arena_map(*file);
    } catch (const Failure&) {
      return false;  // Nothing shows that it is ours.
    }
  }

  std::unique_ptr<Analysis> analyse(const Unit& unit, Context& context) const override {
    if (looks_like_arena_map(*unit.front())) check_map_file(*unit.front(), context);
    return std::make_unique<MapAnalysis>();
  }

  Tokens tokens(const SourceFile& file) const override { return lex_map(file); }

  void suggest(const Cursor& cursor, Suggestions& suggestions) const override {
    if (const std::unique_ptr<Program> program = program_of_map(cursor.file(), cursor.context))
      suggest_in_map(cursor, *program, suggestions);
  }

  std::vector<Edit> edits_after_rename(const SourceFile& file, const gfc::Symbol& renamed, const std::string& new_name,
                                       Context& context) const override {
    const std::unique_ptr<Program> program =
        renamed.kind == SymbolKind::class_ ? program_of_map(file, context) : nullptr;
    return program ? keep_places_in_map(file, *program, {renamed.declaration, new_name}) : std::vector<Edit>();
  }
};

}  // namespace

const Language& map_language() {
  static const MapLanguage instance;
  return instance;
}

}  // namespace gfc::sbl
