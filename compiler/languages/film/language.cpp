#include "languages/film/language.h"

#include <algorithm>

#include "languages/film/check/check.h"
#include "languages/film/check/drawing.h"
#include "languages/film/check/includes.h"
#include "languages/film/check/passes.h"
#include "languages/film/check/tag_index.h"
#include "languages/film/codes.h"
#include "languages/film/emit/catalogue.h"
#include "languages/film/emit/emit.h"
#include "languages/film/emit/map.h"
#include "languages/film/emit/read_back.h"
#include "languages/film/ide/ide.h"
#include "languages/film/settings.h"
#include "languages/film/story/story.h"
#include "languages/film/syntax/parse.h"
#include "languages/film/translation/translations.h"
#include "support/failure.h"
#include "support/text.h"

namespace gfc::film {
namespace {

constexpr std::string_view axi_extension = ".axi";
constexpr std::string_view netlist_extension = ".net";
constexpr std::string_view cross_reference_extension = ".xrf";
constexpr std::string_view master_list_extension = ".mlf";

class FilmAnalysis final : public Analysis {
 public:
  FilmAnalysis() = default;
  FilmAnalysis(const SourceFile& source, Film film, Verdict verdict, const std::set<Path>& open_folders)
      : source_(&source),
        film_(std::move(film)),
        verdict_(std::move(verdict)),
        open_folders_(open_folders.begin(), open_folders.end()) {}

  const Film& film() const {
    if (!film_) throw Failure("this is not a whole film, which is an .mlf, or an .axi with the netlist of its stem");
    return *film_;
  }

  const Verdict& verdict() const { return verdict_; }

  std::vector<Artifact> emit(Files& files) const override {
    if (!film_) return {};
    AuxAtoms aux = write_aux(*film_, &files);
    return {{source_, std::string(master_list_extension), write_mlf(*film_)},
            {source_, std::string(playlist_extension), write_playlist(*film_)},
            {source_, std::string(map_extension), write_map(*film_, aux)},
            {source_, std::string(catalogue_extension), write_catalogue(*film_, verdict_.endings, &files)},
            {source_, std::string(aux_extension), std::move(aux.bytes)}};
  }

  std::vector<Path> open_folders(Files& /*files*/) const override { return open_folders_; }

  std::vector<std::string> forms() const override { return dump_forms(); }

  std::string dump(const DumpRequest& request) const override {
    if (request.form == "dot") return write_dot(film());
    return request.form == "mlf" ? write_mlf(film()) : write_json(film());
  }

 private:
  const SourceFile* source_ = nullptr;
  std::optional<Film> film_;
  Verdict verdict_;
  std::vector<Path> open_folders_;
};

class FilmLanguage final : public Language {
 public:
  std::vector<std::string_view> extensions() const override {
    return {axi_extension, netlist_extension, cross_reference_extension, master_list_extension};
  }

  std::vector<SettingKey> settings() const override {
    return {parts_setting, budget_setting, traits_setting, fps_setting, language_setting};
  }

  bool claims(const Path& path, Files& files) const override {
    return extension_of(path) == master_list_extension || files.sibling(path, axi_extension);
  }

  bool is_product(const Path& path, Files& files) const override {
    if (extension_of(path) != master_list_extension || !files.sibling(path, axi_extension)) return false;
    // One that is not there yet is about to be generated.
    if (!files.sibling(path, master_list_extension)) return true;
    const SourceFile* file = files.source(path);
    return file != nullptr && is_generated(*file);
  }

  std::vector<Path> unit_of(const Path& path, Files& files, const Settings& settings) const override {
    std::vector<Path> unit;
    if (extension_of(path) == master_list_extension) {
      unit = {path};
    } else {
      for (const std::string_view extension : {axi_extension, netlist_extension, cross_reference_extension}) {
        const auto member = extension == extension_of(path) ? path : files.sibling(path, extension);
        if (member) unit.push_back(*member);
      }
    }
    if (can_be_included(unit.front()))
      std::ranges::move(included_paths(unit.front(), files, settings), std::back_inserter(unit));
    return unit;
  }

  bool can_be_included(const Path& path) const override {
    return extension_of(path) == master_list_extension || extension_of(path) == axi_extension;
  }

  std::unique_ptr<Analysis> analyse(const Unit& unit, Context& context) const override {
    const auto with = [&](std::string_view extension) -> const SourceFile* {
      const auto found = std::ranges::find(unit, extension, [](auto* file) { return extension_of(file->path()); });
      return found == unit.end() ? nullptr : *found;
    };
    if (const SourceFile* file = with(master_list_extension)) return analyse_master_list(*file, context);
    return analyse_drawing({with(axi_extension), with(netlist_extension), with(cross_reference_extension)}, context);
  }

  ReadBack read_back() const override {
    return {{playlist_extension, aux_extension},
            dump_forms(),
            [](const Path& output, const DumpRequest& request, Files& files) {
              return dump_binary(output, request.form, files);
            }};
  }

  std::vector<Edit> format(const SourceFile& file, ParseContext& context) const override {
    const std::string extension = extension_of(file.path());
    if (extension == axi_extension) return format_axi(file, context);
    return extension == master_list_extension ? format_mlf(file, context) : std::vector<Edit>();
  }

  Tokens tokens(const SourceFile& file) const override {
    const std::string extension = extension_of(file.path());
    return extension == axi_extension ? lex_axi(file) : extension == master_list_extension ? lex_mlf(file) : Tokens();
  }

  void suggest(const Cursor& cursor, Suggestions& suggestions) const override {
    const std::string extension = extension_of(cursor.file().path());
    if (extension == axi_extension) film::suggest(cursor, Dialect::axi, suggestions);
    if (extension == master_list_extension) film::suggest(cursor, Dialect::master_list, suggestions);
  }
};

/// Reads and checks the AXI or MLF text of one film, which may be in several files.
class TextReader {
 public:
  TextReader(const SourceFile& source, Dialect dialect, Context& context)
      : source_(source),
        dialect_(dialect),
        context_(context),
        traits_(traits_in(context.settings, context.diagnostics)),
        parts_(follow_includes(source, context.files, context.settings, context.diagnostics)),
        media_(source, context) {}

  /// With all that can be checked of each record alone.
  Records read() {
    Records records{.may_lack_some = !parts_.is_whole};
    for (const SourceFile* file : parts_.files) {
      Records part = (dialect_ == Dialect::axi ? parse_axi : parse_mlf)(*file, context_, fps_in(context_.settings));
      std::ranges::move(part.all, std::back_inserter(records.all));
      std::ranges::move(part.titles, std::back_inserter(records.titles));
      records.may_lack_some = records.may_lack_some || part.may_lack_some;
    }
    drop_duplicates(records, context_.diagnostics);
    check_scores(records, traits_, context_.diagnostics);
    check_tracks(records, media_, context_);
    return records;
  }

  void add_to(Indexer& indexer) const {
    indexer.add_traits(traits_, context_.settings);
    for (const SourceFile* file : parts_.files)
      indexer.add_text(dialect_ == Dialect::axi ? lex_axi(*file) : lex_mlf(*file), dialect_, context_.files);
  }

  /// Takes the records once their terminals are settled.
  std::unique_ptr<Analysis> analyse_whole(Records records) {
    for (Record& record : records.all) {
      if (!record.data.clip && record.has_kind && info(record.kind).is_film())
        record.data.clip = media_.clip_named_for(record.tag);
    }
    Film film = check(std::move(records), context_.diagnostics);
    film.name = well_formed(source_.path().stem().string());
    film.traits = traits_;
    film.fps = fps_in(context_.settings);
    film.language = language_in(context_.settings, context_.diagnostics);
    Verdict verdict;
    if (context_.diagnostics.error_count() == 0 && !context_.cancellation.stop_requested()) {
      film.translations = read_translations(source_, film, media_, context_);
      check_lengths(film, context_);
      verdict = check_story(film, context_);
    }
    return std::make_unique<FilmAnalysis>(source_, std::move(film), std::move(verdict), media_.open_folders());
  }

 private:
  const SourceFile& source_;
  Dialect dialect_;
  Context& context_;
  Traits traits_;
  Parts parts_;
  MediaFinder media_;
};

}  // namespace

const Language& language() {
  static const FilmLanguage instance;
  return instance;
}

std::unique_ptr<Analysis> analyse_drawing(const DrawingFiles& files, Context& context) {
  std::optional<TextReader> text;
  Records axi = files.axi != nullptr ? text.emplace(*files.axi, Dialect::axi, context).read() : Records();
  Drawing drawing = files.netlist != nullptr ? parse_netlist(*files.netlist, context) : Drawing();
  const SourceFile* parts_file = drawing.parts ? files.netlist : files.cross_reference;
  if (!drawing.parts && parts_file != nullptr) drawing.parts = parse_cross_reference(*parts_file, context);
  if (!drawing.parts && files.axi != nullptr && files.netlist != nullptr && drawing.nets.is_whole) {
    context.diagnostics.report(codes::film::missing_file, files.netlist->line(1),
                               "this netlist needs its cross-reference, `{}{}`, to say what its parts are",
                               files.netlist->path().stem().string(), cross_reference_extension);
  }
  if (files.axi != nullptr && files.netlist == nullptr) {
    context.diagnostics.report(codes::film::missing_netlist, files.axi->whole().at_start(),
                               "there is no `{}{}` beside this file, so no film can be built from it; export the "
                               "netlist, and check that .gitignore does not keep it out of the repository",
                               excerpt(files.axi->path().stem().string()), netlist_extension);
  }
  if (!drawing.parts || files.netlist == nullptr) {
    if (context.index != nullptr && text) {
      Indexer indexer(axi, *context.index);
      text->add_to(indexer);
    }
    return std::make_unique<FilmAnalysis>();
  }

  Records records = read_drawing(*drawing.parts, drawing.nets, context);
  if (context.index != nullptr) {
    Indexer indexer(records, *context.index);
    indexer.add_drawing(drawing, axi);
    if (text) text->add_to(indexer);
  }
  if (files.axi == nullptr) return std::make_unique<FilmAnalysis>();
  add_axi_data(records, std::move(axi), context.diagnostics);
  records.place_for_data = files.axi->whole().at_start();
  settle_terminals(records, Origin::drawing, parts_file->line(1), context.diagnostics);
  return text->analyse_whole(std::move(records));
}

std::unique_ptr<Analysis> analyse_master_list(const SourceFile& file, Context& context) {
  TextReader text(file, Dialect::master_list, context);
  Records records = text.read();
  if (context.index != nullptr) {
    Indexer indexer(records, *context.index);
    text.add_to(indexer);
  }
  settle_terminals(records, Origin::master_list, file.line(1), context.diagnostics);
  return text.analyse_whole(std::move(records));
}

bool is_generated(const SourceFile& master_list) {
  ParseContext context;
  Records records = parse_mlf(master_list, context);
  drop_duplicates(records, context.diagnostics);
  settle_terminals(records, Origin::master_list, master_list.line(1), context.diagnostics);
  const Film film = check(std::move(records), context.diagnostics);
  std::string text(master_list.text());
  // Git may have changed its line ends.
  std::erase(text, '\r');
  return context.diagnostics.error_count() == 0 && write_mlf(film) == text;
}

const Film& film_of(const Analysis& analysis) { return dynamic_cast<const FilmAnalysis&>(analysis).film(); }

const Verdict& verdict_of(const Analysis& analysis) { return dynamic_cast<const FilmAnalysis&>(analysis).verdict(); }

}  // namespace gfc::film
