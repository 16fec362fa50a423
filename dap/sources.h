#pragma once

#include <map>

#include "dap/client.h"
#include "dap/debuggee.h"
#include "protocol/positions.h"

namespace gfc::dap {

/// The protocol's `Source`, as the client has given it.
struct SourceName {
  /// Throws Failure if it names nothing.
  explicit SourceName(const Fields& source);

  /// If this is not 0, the path is only a name.
  std::uint32_t reference;
  std::string path;

  auto operator<=>(const SourceName&) const = default;
};

/// Converts between the program's files and places, and the client's.
///
/// A source is shown by its path if a file on the disk has its text. Any other, whether it is built into gfc or lies in
/// a recording, gets a `sourceReference`, by which the client asks for its text. None is ever written to the disk.
class Sources {
 public:
  struct Match {
    const SourceFile* file;
    /// The client's own file, where that is another version than the recorded one. Otherwise null.
    const SourceFile* other_version = nullptr;
  };

  Sources(const Client& client, Debuggee& debuggee);

  /// Each gives the protocol's `Source`.
  Json source_of(const SourceFile& file);
  Json all();
  /// `line`, `column`, `endLine` and `endColumn`.
  Json range_of(Span span);
  /// `source`, `line` and `column`. Empty for a span without a file.
  Json place_of(Span span);

  /// Absent for a file that is no part of the program.
  std::optional<Match> find(const SourceName& name);
  /// Takes the client's numbers. Absent if the file has no such line. Without a column, it is the line's start.
  std::optional<std::uint32_t> offset_in(const SourceFile& file, std::uint32_t line,
                                         std::optional<std::uint32_t> column);

 private:
  struct Known {
    const SourceFile* file;
    Positions positions;
    /// Empty if no file has its text.
    Path on_disk;
  };

  /// The index in `known_`, which is one less than the file's `sourceReference`.
  std::size_t index_of(const SourceFile& file);
  Path copy_on_disk(const SourceFile& recorded);
  /// Null if it cannot be read.
  const SourceFile* read(const Path& path);

  const Client& client_;
  Debuggee& debuggee_;
  std::vector<Known> known_;
  std::map<const SourceFile*, std::size_t> indices_;
  /// The sources in the workspace, once a recording has needed them.
  std::optional<std::vector<Path>> in_workspace_;
};

}  // namespace gfc::dap
