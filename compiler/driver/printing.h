#pragma once

#include "driver/commands/commands.h"
#include "engine/runners/run.h"
#include "preview/page.h"
#include "project/output/output_folder.h"

/// Prints what runners and previewers give.
namespace gfc::driver {

/// Sends a run's output to standard output as it comes. In JSON, each element of a list gets a line.
class RunPrinter final : public engine::RunOutput {
 public:
  void add_text(std::string_view text) override;
  void add_document(const Json& document) override;
  void add_members(const Json& object, Spacing spacing) override;
  void add_list(std::string_view key) override;
  void add_element(const Json& element) override;
  /// The question goes to standard error, which leaves standard output to the run.
  std::optional<std::string> ask(std::string_view question) override;

  /// Ends the output, tells of whatever went wrong on standard error, and gives the status that it deserves.
  Status finish(engine::RunResult result);

 private:
  void end_list();
  void start_member();

  bool has_members_ = false;
  /// Absent unless a list is open.
  std::optional<std::size_t> elements_;
};

/// Prints the page's diagnostics, and writes it whatever they are, since it shows them too. An `output` of `-` is
/// standard output.
Status publish(preview::Page& page, const std::string& output, Project& project, bool only_data = false);

/// Says how many files went to an output folder, and what became of the stale ones.
void print_outcome(std::size_t written, const StaleOutputs& stale, const Path& folder);
/// The same for `gfc build`, which says it only where the report is text.
void print_outcome(const Build& build, const StaleOutputs& stale, const Arguments& arguments);

}  // namespace gfc::driver
