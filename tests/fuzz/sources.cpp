// Takes sources through the checker, the reports, the formatter and the editor's help, and then whatever has no errors
// through every command.

#include <algorithm>

#include <gfc/atom_reader.h>

#include "base/edits.h"
#include "base/limits.h"
#include "base/suggestions.h"
#include "driver/checking.h"
#include "engine/engines.h"
#include "fuzz/bundles.h"
#include "fuzz/targets.h"
#include "ir/flatten.h"
#include "performance.h"
#include "project/formatting.h"
#include "project/languages.h"
#include "sba/language.h"
#include "sba/lower.h"
#include "support/examples.h"

namespace gfc::test::fuzz {
namespace {

void require_within(Span span) {
  require(span.begin <= span.end && span.end <= span.file->text().size(), "a span lies within its file");
}

void report(const std::vector<Diagnostic>& diagnostics, std::size_t choice) {
  for (const Diagnostic& diagnostic : diagnostics) {
    require_within(diagnostic.span);
    for (const Fix& fix : diagnostic.fixes) {
      for (const Edit& edit : fix.edits) require_within(edit.span);
    }
  }
  constexpr std::size_t most_reported = 8;
  const std::vector<std::string> formats = driver::report_formats();
  const Report few({diagnostics.begin(), diagnostics.begin() + std::min(diagnostics.size(), most_reported)}, 1);
  const driver::Capture capture(limits::source_bytes);
  driver::print_report(few, formats[choice % formats.size()], driver::Stream::output);
}

void format(const SourceFile& file) {
  const Formatting formatting = formatting_of(file);
  if (formatting.edits.empty()) return;
  const SourceFile once(file.path(), edited_text(file.text(), formatting.edits));
  const auto tokens_in = [](const SourceFile& source) {
    std::vector<std::string> texts;
    for (const Token& token : language_of(source.path())->tokens(source)) {
      if (token.kind == Token::Kind::line_end) continue;
      texts.push_back(token.kind == Token::Kind::comment ? "" : std::string(token.text()));
    }
    return texts;
  };
  require(tokens_in(once) == tokens_in(file), "formatting keeps the tokens");
  const Formatting again = formatting_of(once);
  require(again.mistakes.empty(), "what is formatted can be read");
  require(again.edits.empty(), "formatting twice is formatting once");
}

void suggest(Project& project, const SourceFile& file, const Index& index, std::size_t choice) {
  const std::string_view text = file.text();
  std::size_t at = choice % (text.size() + 1);
  while (at < text.size() && (text[at] & 0xC0) == 0x80) ++at;
  const Language& language = *language_of(file.path());
  const Tokens tokens = language.tokens(file);
  Context context = project.context_for(file.path(), {});
  Suggestions suggestions;
  if (const auto cursor = Cursor::at(file.whole().of(text.substr(at, 0)), tokens, index, context))
    language.suggest(*cursor, suggestions);
}

/// What it printed, and its status. A command may refuse, but only with a Failure.
template <typename Command>
std::string outcome_of(Command command) {
  constexpr std::size_t most_printed = 64 * limits::kibibyte;
  const driver::Capture capture(most_printed);
  try {
    const auto status = static_cast<int>(command());
    return formatted("{}{}{}", capture.output(), capture.errors(), status);
  } catch (const Failure& failure) {
    return failure.what();
  }
}

void run(const Path& path, const std::vector<BundledFile>& files, const Scratch& folder, std::size_t choice) {
  driver::RunOptions options{.file = path, .format = choice % 2 == 0 ? "json" : "text", .choices = "a,b,default"};
  options.trace = choice % 3 == 0;
  for (const BundledFile& file : files) {
    if (extension_of(file.name) == ".map") options.map = folder.path() / file.name;
    if (extension_of(file.name) == ".sba" && extension_of(path) == ".sba") options.patient = folder.path() / file.name;
  }
  const std::string compiled = outcome_of([&] { return driver::run(options); });
  if (extension_of(path) != ".sba" && extension_of(path) != ".sbl") return;
  options.engine = "interpreter";
  require(outcome_of([&] { return driver::run(options); }) == compiled, "the JIT and the interpreter agree");
}

/// Reads back the binaries that it wrote.
void build(const Path& path, const Scratch& folder, std::size_t choice) {
  driver::BuildOptions options{{.paths = {path}, .threads = 1}, folder.path() / "out"};
  if (choice % 2 == 0) options.emit = "c";
  outcome_of([&] { return driver::build(options); });
  if (!exists(Path(options.folder))) return;
  for (const std::string& name : files_under(options.folder)) {
    const Path output = Path(options.folder) / name;
    if (language_that_built(output) == nullptr) continue;
    const driver::Capture capture(limits::source_bytes);
    require(driver::dump({output}) == driver::Status::done, "gfc opens what it builds");
  }
}

/// A script may last a day, and that takes minutes under the sanitisers.
bool lasts_long(const Analysis& analysis) {
  constexpr std::uint32_t a_minute = 60 * runtime::sba::ticks_per_second;
  const ir::Module flat = ir::flatten(sba::lower({{{&sba::script_of(analysis), "actor"}}}));
  const auto code = engine::load(flat, engine::stage_externs(), engine::Engine::interpreter);
  runtime::sba::Performance performance(
      {{code->type_of(flat.monsters.front()), nullptr, runtime::sba::Role::actor, 0}});
  while (!performance.has_ended() && performance.now() < a_minute) performance.play_next_tick();
  return !performance.has_ended();
}

bool has_long_script(const std::vector<BundledFile>& files, const Scratch& folder) {
  Project project;
  return std::ranges::any_of(files, [&](const BundledFile& file) {
    if (extension_of(file.name) != ".sba") return false;
    const AnalysedUnit unit = project.analyse_least(folder.path() / file.name);
    return unit.analysis != nullptr && lasts_long(*unit.analysis);
  });
}

/// One command for each input, since most of what a command does is the same as another's.
void use(const Analysis& analysis, const std::vector<BundledFile>& files, const Scratch& folder, std::size_t choice) {
  const Path path = folder.path() / files.front().name;
  const Path story = folder.path() / "story.txt";
  enum Command { building, running, dumping, testing, previewing, count };
  const std::size_t command = choice % count;
  choice /= count;
  if (command != building && command != dumping && has_long_script(files, folder)) return;
  if (command == building) build(path, folder, choice);
  if (command == running) run(path, files, folder, choice);
  if (command == running && is_regular_file(story))
    outcome_of([&] { return driver::animate({.file = story, .dictionary = folder.path()}); });
  if (command == dumping) {
    const std::vector<std::string> forms = analysis.forms();
    outcome_of([&] { return driver::dump({path, forms[choice % forms.size()]}); });
  }
  if (command == testing) outcome_of([&] { return driver::test({{.engine = "interpreter"}, {path}}, 1); });
  if (command == previewing) {
    constexpr std::uint32_t ticks = 20;
    outcome_of([&] { return driver::write_preview({.file = path, .output = "-", .format = "json", .ticks = ticks}); });
  }
}

}  // namespace

void attempt_sources(std::string_view input, std::string_view extension) {
  const std::vector<BundledFile> files = unbundled(input, formatted("a{}", extension));
  if (language_of(files.front().name) == nullptr) return;
  const Scratch folder;
  for (const BundledFile& file : files) folder.write(file.name, with_media(file.text));
  const std::size_t choice = runtime::checksum_of(runtime::as_bytes(input));
  const Path path = folder.path() / files.front().name;

  Project project;
  Index index;
  AnalysedUnit unit;
  try {
    unit = project.analyse_unit(project.unit_of(path), {}, &index);
  } catch (const Failure&) {
    return;
  }
  report(unit.diagnostics, choice);
  const SourceFile& file = *project.files().source(path);
  if (file.text().find('\0') != std::string_view::npos) return;
  choice % 2 == 0 ? format(file) : suggest(project, file, index, choice / 2);
  if (const Analysis* analysis = unit.fit_to_show()) use(*analysis, files, folder, choice / 2);
}

}  // namespace gfc::test::fuzz
