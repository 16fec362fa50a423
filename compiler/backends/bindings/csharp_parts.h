#pragma once

#include "backends/bindings/csharp_names.h"

/// The parts of the C# bindings that differ from one program to the next. Each is a run of declarations for the
/// program's namespace, and completes the partial types of the files in csharp/.
namespace gfc::ir::csharp {

/// The enums and the structs.
std::string write_types(const Module& flat, const TypeNames& names);
/// A struct and a way to spawn for each kind of monster, and the extern vars.
std::string write_monsters(const Module& flat, const TypeNames& names);
/// A way to post each extern event, and to read any event in a report.
std::string write_events(const Module& flat, const TypeNames& names);
/// The interface that the game implements, and the table that the loader checks.
std::string write_externs(const Module& flat, const TypeNames& names);

/// An expression that binds an SblPart, given as an expression, to the C# form of the type.
std::string slot_for(const Module& flat, const TypeNames& names, Type type, std::string_view part);
/// The member of sbl_kind, as SblNative.Kind spells it.
std::string_view kind_name(sbl_kind kind);

/// Those of `object`, which a struct's member must not hide.
inline constexpr std::string_view object_members =
    "Equals Finalize GetHashCode GetType MemberwiseClone ReferenceEquals ToString";

}  // namespace gfc::ir::csharp
