#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <gfc/film_format.h>

/// One function for each command. They throw Failure for whatever deserves `Status::failure`.
namespace gfc::driver {

enum class Status { done = 0, errors = 1, failure = 2 };

struct CheckOptions {
  std::vector<std::string> paths{"."};
  std::string format = "text";
  bool deny_warnings = false;
  bool fix = false;
  bool watch = false;
  bool only_list = false;
  /// 0: one a processor.
  unsigned threads = 0;
};

struct BuildOptions : CheckOptions {
  std::string folder;
  std::optional<std::string> target;
  std::string emit = "object";
  std::optional<std::string> depfile;
  std::optional<std::string> depfile_target;
};

struct FormatOptions {
  std::vector<std::string> paths{"."};
  bool only_check = false;
};

/// How behaviour is run.
struct EngineOptions {
  std::string engine = "jit";
  std::uint32_t seed = 0;
  bool trace = false;
};

struct TestOptions : EngineOptions {
  std::vector<std::string> paths{"."};
  std::string format = "text";
  std::string filter;
};

struct RunOptions : EngineOptions {
  std::string file;
  std::string format = "text";
  /// The names of the options that were given, so that one meant for another language can be refused.
  std::vector<std::string> given;

  std::optional<std::string> choices;
  std::uint32_t rating = runtime::film_format::ratings;
  std::optional<double> at;
  std::optional<std::string> monster;
  std::optional<std::uint32_t> count;
  std::uint32_t ticks = 100;
  std::optional<std::string> map;
  std::optional<std::string> patient;

  bool as_json() const { return format == "json"; }
};

struct AnimateOptions : EngineOptions {
  /// The story, unless it is in `file`.
  std::vector<std::string> sentences;
  std::optional<std::string> file;
  std::string dictionary = ".";
  /// Without one it is text, or nothing if there is a page.
  std::optional<std::string> format;
  std::optional<double> at;
  std::optional<std::string> page;
};

struct PreviewOptions {
  std::string file;
  /// `-` is standard output.
  std::string output;
  std::string format = "html";
  bool reads_unsaved = false;
  /// As in RunOptions.
  std::vector<std::string> given;

  std::uint32_t seed = 0;
  std::optional<std::string> monster;
  std::optional<std::uint32_t> count;
  std::optional<std::uint32_t> ticks;
  std::optional<std::string> map;
  std::optional<std::string> patient;
  std::optional<std::string> timeblock;
};

struct DumpOptions {
  std::string file;
  std::optional<std::string> form;
  std::optional<std::string> target;
  std::optional<std::string> timeblock;
  std::vector<std::string> assumptions;
};

struct NewOptions {
  std::string kind;
  std::optional<std::string> name;
};

struct FilmToolOptions {
  std::vector<std::string> inputs;
  std::string output;
};

Status check(const CheckOptions& options);
Status build(const BuildOptions& options);
Status run(const RunOptions& options);
Status test(const TestOptions& options, unsigned threads);
Status animate(const AnimateOptions& options);
Status write_preview(const PreviewOptions& options);
Status format_sources(const FormatOptions& options);
Status dump(const DumpOptions& options);
/// With no code, lists them all.
Status explain(const std::optional<std::string>& code_name);
/// `gfc new`, and the kinds that it takes.
Status create(const NewOptions& options);
std::vector<std::string> template_kinds();
Status mkmaster(const FilmToolOptions& options);
Status mkaux(const FilmToolOptions& options);
Status mktree(const FilmToolOptions& options);
/// `gfc lsp`.
Status serve_editor();

}  // namespace gfc::driver
