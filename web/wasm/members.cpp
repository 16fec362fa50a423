// A function for each member of a C struct that the TypeScript reads, so that it need know no offsets.

#include <gfc/monsters.h>

#include "linkage.h"

// NOLINTBEGIN(bugprone-macro-parentheses): `record` is a type.
#define GFC_MEMBER(record, member) \
  auto GFC_EXPORT(record##_##member)(const record* whole) { return whole->member; }
/// For a member that points to an array. The function gives the address of an element.
#define GFC_ELEMENT(record, member) \
  auto GFC_EXPORT(record##_##member)(const record* whole, uint32_t index) { return &whole->member[index]; }
// NOLINTEND(bugprone-macro-parentheses)

namespace gfc::web {

GFC_MEMBER(sbl_program, tick_rate)
GFC_MEMBER(sbl_program, type_count)
GFC_ELEMENT(sbl_program, types)
GFC_MEMBER(sbl_program, event_count)
GFC_ELEMENT(sbl_program, events)

GFC_MEMBER(sbl_type, name)
GFC_MEMBER(sbl_type, states)
GFC_MEMBER(sbl_type, texts)
GFC_MEMBER(sbl_type, variable_count)
GFC_ELEMENT(sbl_type, variables)

GFC_MEMBER(sbl_event, name)
GFC_MEMBER(sbl_event, parameter_count)
GFC_ELEMENT(sbl_event, parameters)

GFC_MEMBER(sbl_variable, name)
GFC_MEMBER(sbl_variable, type)
GFC_MEMBER(sbl_variable, offset)

GFC_MEMBER(sbl_value_type, kind)
GFC_MEMBER(sbl_value_type, size)
GFC_MEMBER(sbl_value_type, count)
GFC_MEMBER(sbl_value_type, element)
GFC_ELEMENT(sbl_value_type, names)
GFC_ELEMENT(sbl_value_type, fields)

GFC_MEMBER(sbl_monster, entity)
GFC_MEMBER(sbl_monster, state)
GFC_MEMBER(sbl_monster, status)

GFC_MEMBER(sbl_call, elapsed)
GFC_MEMBER(sbl_call, user)

GFC_MEMBER(sbl_world_report, news)
GFC_MEMBER(sbl_world_report, monster)
GFC_MEMBER(sbl_world_report, message)
GFC_MEMBER(sbl_world_report, target)
GFC_MEMBER(sbl_world_report, event)
GFC_MEMBER(sbl_world_report, arguments)
GFC_MEMBER(sbl_world_report, text)

}  // namespace gfc::web
