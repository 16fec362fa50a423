#include "languages/movie/language.h"

#include "core/binaries.h"
#include "languages/movie/check/check.h"
#include "languages/movie/emit/emit.h"
#include "languages/movie/emit/gltf.h"
#include "languages/movie/ide/ide.h"
#include "languages/movie/syntax/parse.h"

namespace gfc::movie {
namespace {

constexpr std::string_view keys_extension = ".keys";
constexpr auto load_keys = load_binary<runtime::movie::Movie>;

class MovieAnalysis final : public Analysis {
 public:
  MovieAnalysis(const SourceFile& source, Context& context) : source_(source) {
    const syntax::Movie written = parse(source, context);
    movie_ = check(written, context.diagnostics);
    if (context.index != nullptr) index_movie(written, lex(source), movie_.fps, *context.index);
  }

  const Movie& movie() const { return movie_; }
  runtime::movie::Movie built() const { return load_keys(source_.path(), write_keys(movie_)); }

  std::vector<Artifact> emit(Files& /*files*/) const override {
    std::vector<Artifact> artifacts;
    const Artifact& keys = artifacts.emplace_back(Artifact{&source_, std::string(keys_extension), write_keys(movie_)});
    if (!can_have_gltf(movie_)) return artifacts;
    std::string gltf = write_gltf(movie_, load_keys(source_.path(), keys.bytes), source_.path().stem().string());
    artifacts.push_back({&source_, ".gltf", std::move(gltf)});
    return artifacts;
  }

  std::vector<std::string> forms() const override { return {"json"}; }
  std::string dump(const DumpRequest& /*request*/) const override { return write_json(movie_); }

 private:
  const SourceFile& source_;
  Movie movie_;
};

class MovieLanguage final : public Language {
 public:
  std::vector<std::string_view> extensions() const override { return {".movie"}; }

  bool claims(const Path& path, Files& files) const override { return files.may_be_plain_text(path); }

  std::unique_ptr<Analysis> analyse(const Unit& unit, Context& context) const override {
    return std::make_unique<MovieAnalysis>(*unit.front(), context);
  }

  ReadBack read_back() const override {
    return {{keys_extension}, {"json"}, [](const Path& output, const DumpRequest& /*request*/, Files& files) {
              return write_json(load_keys(output, files.bytes(output)));
            }};
  }

  std::vector<Edit> format(const SourceFile& file, ParseContext& context) const override {
    return format_movie(file, context);
  }

  Tokens tokens(const SourceFile& file) const override { return lex(file); }

  void suggest(const Cursor& cursor, Suggestions& suggestions) const override { movie::suggest(cursor, suggestions); }
};

}  // namespace

const Language& language() {
  static const MovieLanguage instance;
  return instance;
}

const Movie& movie_of(const Analysis& analysis) { return dynamic_cast<const MovieAnalysis&>(analysis).movie(); }

runtime::movie::Movie built(const Analysis& analysis) { return dynamic_cast<const MovieAnalysis&>(analysis).built(); }

}  // namespace gfc::movie
