#include "movie/language.h"

#include "movie/check.h"
#include "movie/dump.h"
#include "movie/emit.h"
#include "movie/parse.h"

namespace gfc::movie {
namespace {

class MovieAnalysis final : public Analysis {
 public:
  MovieAnalysis(const SourceFile& source, Context& context)
      : source_(source), movie_(check(parse(source, context), context.diagnostics)) {}

  std::vector<Artifact> emit(Files& /*files*/) const override { return {{&source_, ".keys", write_keys(movie_)}}; }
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
};

}  // namespace

const Language& language() {
  static const MovieLanguage instance;
  return instance;
}

}  // namespace gfc::movie
