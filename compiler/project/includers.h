#pragma once

#include <map>
#include <mutex>
#include <vector>

#include "core/source.h"

namespace gfc {

class Project;

/// Finds the source that includes a file, so that a part of a film can be checked or edited as that part. It looks in
/// the file's folder and those above it: up to gfc.toml, or two levels up where there is none.
class Includers {
 public:
  explicit Includers(Project& project) : project_(project) {}

  /// Of the units there that hold the file, the source of the largest, which none of the others includes. That may be
  /// the file itself.
  Path outermost(const Path& file);
  void forget();

 private:
  struct Includer {
    Path source;
    std::size_t files = 0;

    /// Files that include each other must all agree on one.
    bool wins_over(const Includer& other) const {
      return files != other.files ? files > other.files : source < other.source;
    }
  };
  /// By each file of their units, their own too.
  using Found = std::map<Path, Includer>;

  const Found& found_in(const Path& folder);

  Project& project_;
  std::mutex mutex_;
  std::map<Path, Found> by_folder_;
};

/// Removes the units whose source another of them includes, from wherever that lies.
void drop_included_units(std::vector<std::vector<Path>>& units);

}  // namespace gfc
