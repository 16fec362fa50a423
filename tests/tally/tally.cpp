// gfc with a seventh language, in this one file. A tally is a whole number on each line, and running it adds them up.

#include <numeric>

#include "driver/command_line.h"
#include "registry/registry.h"

namespace gfc::tally {
namespace {

const Code not_a_number{"tally/not-a-number", Severity::error};

class Tally final : public Analysis {
 public:
  Tally(const SourceFile& source, Context& context) : source_(source) {
    for (std::uint32_t number = 1; number <= source.line_count(); ++number) {
      const Span line = source.line(number);
      if (line.text().starts_with('#')) {
        context.comments.push_back(line);
      } else if (const auto value = parse_integer(line.text())) {
        numbers_.push_back(*value);
      } else if (!line.empty()) {
        context.diagnostics.report(not_a_number, line, "`{}` is not a number", excerpt(line.text()));
      }
    }
  }

  std::int64_t sum() const { return std::reduce(numbers_.begin(), numbers_.end()); }
  std::vector<Artifact> emit(Files& /*files*/) const override {
    return {{&source_, ".sum", formatted("sum {}\n", sum())}};
  }
  std::vector<std::string> forms() const override { return {"numbers"}; }
  std::string dump(const DumpRequest& /*request*/) const override { return json_line(numbers_) + '\n'; }

 private:
  const SourceFile& source_;
  std::vector<std::int64_t> numbers_;
};

class TallyLanguage final : public Language {
 public:
  std::vector<std::string_view> extensions() const override { return {".tally"}; }
  std::unique_ptr<Analysis> analyse(const Unit& unit, Context& context) const override {
    return std::make_unique<Tally>(*unit.front(), context);
  }
  Tokens tokens(const SourceFile& /*file*/) const override { return {}; }
};

Option times_option() { return {"--times", "Multiplies the sum", Option::Kind::integer, "N", {0, 100}}; }

engine::RunResult run(const engine::RunRequest& request, engine::RunOutput& output) {
  const std::int64_t sum =
      dynamic_cast<const Tally&>(*request.analysis).sum() * request.arguments.integer(times_option()).value_or(1);
  request.wants_json() ? output.add_document({{"sum", sum}}) : output.add_text(formatted("{}\n", sum));
  return {};
}

void show(const preview::Request& request, Project& project, preview::Page& page) {
  const AnalysedUnit unit = project.analyse(request.file);
  if (const Analysis* analysis = page.admit(unit)) page.show({{"sum", dynamic_cast<const Tally&>(*analysis).sum()}});
}

registry::Entry entry() {
  static const TallyLanguage language;
  return {.language = &language,
          .name = "tally",
          .noun = "tally",
          .outputs = {{".sum", [](const Path& path, Disk& disk) { return disk.bytes(path).starts_with("sum "); }}},
          .dump_forms = {"numbers"},
          .runner = {.run = run, .options = {times_option()}},
          .previewer = {{"<pre>", "</pre>"}, show},
          .starter = {"tally", [](const Path& path) { return registry::one_source(path, ".tally", "1\n2\n", "run"); }}};
}

}  // namespace
}  // namespace gfc::tally

int main(int argc, char** argv) {
  gfc::registry::add_built_in_languages();
  gfc::registry::add(gfc::tally::entry());
  return gfc::driver::run_program(argc, argv);
}
