#pragma once

#include "core/language.h"
#include "support/json.h"

/// What every runner takes and gives. A runner never prints: the driver prints its output, and an expectation judges
/// it.
namespace gfc::engine {

class Coverage;

struct RunRequest {
  Path file;
  /// Of a unit that holds the file, and has no errors in its form. Null where the file is a built output.
  const Analysis* analysis;
  /// The same, for each option of the kind `source` that was given.
  std::vector<const Analysis*> companions;
  Files& files;
  const Arguments& arguments;
  /// `text`, `json`, or one of the runner's own formats.
  std::string format;
  /// Null unless the run is a test's, and is to be counted.
  Coverage* coverage = nullptr;

  bool wants_json() const { return format == "json"; }
};

/// Receives a run's output piece by piece, so that a long run need not be kept in memory.
///
/// For JSON, a runner calls `add_document` once, or else builds one object from members and lists. For any other format
/// it calls `add_text`.
class RunOutput {
 public:
  /// Whether a space follows each colon and comma, where members are printed.
  enum class Spacing { loose, tight };

  virtual ~RunOutput() = default;

  virtual void add_text(std::string_view text) = 0;
  virtual void add_document(const Json& document) = 0;
  virtual void add_members(const Json& object, Spacing spacing) = 0;
  /// Adds a member whose value is a list, to which `add_element` then appends.
  virtual void add_list(std::string_view key) = 0;
  virtual void add_element(const Json& element) = 0;
  /// Gives the user's answer, or nothing if there is nobody to give one.
  virtual std::optional<std::string> ask(std::string_view /*question*/) { return std::nullopt; }
};

/// How a run ended. It was sound if the first three are empty.
struct RunResult {
  /// Errors that have a place in a source, such as a trap.
  std::vector<Diagnostic> errors;
  /// Why a playthrough could not go on.
  std::string fault;
  /// The input that the run had no use for: "1 choice left over".
  std::string unused_input;
  /// The bytes of the .nird that `--record` asked for.
  std::string recording;
  /// Owns the sources that the errors point into, where the project does not.
  std::shared_ptr<const void> sources;
};

}  // namespace gfc::engine
