#pragma once

#include <gfc/bytecode.h>

/// What crosses between a program and the game's own code: the signatures by which the two are compared, and the way in
/// which an extern's arguments are passed. The compiler writes a game's table of externs from these too.
namespace gfc::runtime::bytecode {

/// Something that a game is compiled against, as an sbl_extern states it.
struct Crossing {
  enum class Kind { function, event, variable, enumeration };

  Kind kind;
  /// Among the file's externs, events, extern variables or types.
  std::uint32_t index;
  std::string name, signature;
  /// For an enum, the position of the first crossing that has values of it.
  std::size_t user = 0;
};

/// The externs, the extern events, the extern vars, and then the enums that any of those use.
std::vector<Crossing> interface_of(const File& file);

/// Whether a program must have the crossing of this name if the game does.
bool is_required(std::string_view name);
/// Says why a game that was compiled with the signature `known` cannot take the signature `wanted`, which is empty if
/// the crossing has gone. `remedy` ends the message. Empty if it can.
std::string objection_to(std::string_view name, std::string_view known, std::string_view wanted,
                         std::string_view remedy);

/// How one slot of a call of an extern gets to the game, or back.
struct Passing {
  /// A `member` is an enum's. An aggregate that has a range is passed as a `checked_copy`, which nothing that the game
  /// does can then change. A `record` is an sbl_call, and an `output` is a result that is written through a pointer.
  enum class Way { word, boolean, member, text, pointer, checked_copy, record, output, word_result, bool_result };

  Way way;
  std::uint32_t size;
  /// Absent for a record and a status.
  std::uint32_t type = absent;

  bool is_written() const { return way >= Way::record; }
};

std::vector<Passing> passings_of(const File& file, const Extern& declared);

}  // namespace gfc::runtime::bytecode
