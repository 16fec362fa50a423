#pragma once

#include <set>

#include "project/output/outputs.h"

namespace gfc {

/// All that one `gfc build` has to put in its output folder. Paths are absolute.
struct Build {
  /// The outputs of one source: a file, or a dictionary's folder.
  struct Product {
    Path source;
    std::vector<Output> outputs;
    /// Outputs that other options would give, such as C in place of an object. They are left as they are.
    std::vector<Path> alternatives;
    /// Folders in which its old outputs are stale even if it has no new one there.
    std::vector<Path> folders;
  };

  Path folder;
  std::vector<Product> products;
  /// Every source that was built from, or that failed to build.
  std::set<Path> sources;
  /// The folders in which sources were sought. Outputs of sources from elsewhere are another build's business.
  std::set<Path> roots;
  /// Files to write with the outputs that are not themselves listed, such as a depfile.
  std::vector<Output> extras;

  /// Those of the products.
  std::vector<Path> output_paths() const;
};

/// What became of the outputs that no source gives any more.
struct StaleOutputs {
  std::vector<Path> removed;
  /// These have been changed since gfc wrote them.
  std::vector<Path> kept;
};

/// Writes the outputs, removes the stale ones, and brings the folder's OutputList up to date. Throws Failure, and
/// changes nothing, if a file is in the way that gfc cannot tell it wrote. Builds into one folder take turns.
StaleOutputs update_output_folder(const Build& build);

}  // namespace gfc
