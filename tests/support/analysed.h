#pragma once

#include <map>

#include "ir/behaviour.h"
#include "project/project.h"
#include "support/scratch.h"

namespace gfc::test {

using Sources = std::map<std::string, std::string>;

/// The unit of the file `name`, among some files. Throws if it has errors.
class Analysed {
 public:
  Analysed(const std::string& name, const Sources& files);
  Analysed(const std::string& name, const std::string& text) : Analysed(name, Sources{{name, text}}) {}

  const ir::Behaviour& behaviour() const { return dynamic_cast<const ir::Behaviour&>(*unit_.analysis); }
  const std::vector<Diagnostic>& warnings() const { return unit_.diagnostics; }
  /// The bytes of the file's output that has this suffix.
  std::string output(std::string_view suffix);
  std::string dump(const std::string& form, std::optional<std::string> timeblock = {},
                   std::vector<std::string> assumptions = {});

 private:
  Scratch folder_;
  Project project_;
  Path path_;
  AnalysedUnit unit_;
};

}  // namespace gfc::test
