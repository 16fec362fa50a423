#include "backends/bindings/csharp_names.h"

#include <ranges>

#include "support/format.h"
#include "support/text.h"

namespace gfc::ir::csharp {
namespace {

/// The metadata of .NET has room for about a thousand bytes, which a namespace and a prefix share.
constexpr std::size_t longest_name = 200;

constexpr std::string_view keywords =
    " abstract as base bool break byte case catch char checked class const continue decimal default delegate do double"
    " else enum event explicit extern false finally fixed float for foreach goto if implicit in int interface internal"
    " is lock long namespace new null object operator out override params private protected public readonly ref return"
    " sbyte sealed short sizeof stackalloc static string struct switch this throw true try typeof uint ulong unchecked"
    " unsafe ushort using virtual void volatile while ";

/// The public types of the files in csharp/, and those of .NET that they use, which a type of the program would hide.
constexpr std::string_view fixed_types =
    "ActionCall ActionStatus Entity IExterns Items LoadOutcome LoadResult Monster MonsterStatus News Report"
    " ReportListener Vec Vec3 World"
    " AggregateException ArgumentNullException ArgumentOutOfRangeException Attribute AttributeTargets"
    " AttributeUsageAttribute BitConverter CallingConvention Console DllImportAttribute Exception ExceptionDispatchInfo"
    " FormattableString GCHandle GCHandleType HashCode IDisposable IEnumerable IEnumerator IntPtr"
    " InvalidOperationException Marshal Math MemoryMarshal ObjectDisposedException StringComparison Type"
    " UnmanagedFunctionPointerAttribute";

/// The rest of the names in those files, that one of the program could clash with, start with this.
constexpr std::string_view own_prefix = "Sbl";

}  // namespace

std::string pascal_case(std::string_view name) {
  std::string result;
  for (std::size_t i = 0; i < name.size() && result.size() < longest_name; ++i) {
    if (!is_letter_or_digit(name[i])) continue;
    result += i == 0 || !is_letter_or_digit(name[i - 1]) ? upper_case(name.substr(i, 1)).front() : name[i];
  }
  return result.empty() || is_digit(result.front()) ? 'X' + result : result;
}

Scope::Scope(std::string_view taken) {
  for (const auto name : std::views::split(taken, ' ')) taken_.emplace(name.begin(), name.end());
}

std::string Scope::add(std::string name) {
  if (name.starts_with(own_prefix)) name += '_';
  if (taken_.insert(name).second) return name;
  std::string other = name + '_';
  for (int number = 2; !taken_.insert(other).second; ++number) other = formatted("{}_{}", name, number);
  return other;
}

std::string Scope::add_parameter(std::string_view name) {
  std::string wanted = pascal_case(name);
  wanted.front() = lower_case(wanted).front();
  wanted = add(wanted);
  return keywords.find(' ' + wanted + ' ') != std::string_view::npos ? '@' + wanted : wanted;
}

TypeNames::TypeNames(const Module& flat) : types_(flat.types) {
  Scope scope(fixed_types);
  for (const Monster& monster : flat.monsters) monsters_[monster.name] = scope.add_member(monster.name);
  // The author's names come before those that gfc makes, which have a dot. Of the latter, only states' are seen.
  for (const bool is_made : {false, true}) {
    for (std::size_t i = 0; i < types_.all().size(); ++i) {
      const TypeInfo& type = types_.all()[i];
      const bool is_seen = type.kind == SBL_ENUM || (type.kind == SBL_STRUCT && !is_made);
      if (is_seen && is_made == (type.name.find('.') != std::string::npos))
        declared_[static_cast<Type>(i)] = scope.add_member(type.name);
    }
  }
}

std::string TypeNames::of(Type type) const {
  switch (types_[type].kind) {
    case SBL_BOOL: return "bool";
    case SBL_INT: return "int";
    case SBL_FLOAT: return "float";
    case SBL_VEC: return "Vec";
    case SBL_VEC3: return "Vec3";
    case SBL_ENTITY: return "Entity";
    case SBL_TEXT: return "string";
    case SBL_ARRAY:
    case SBL_LIST: return formatted("Items<{}>", of(types_[type].element));
    default: return type == Type::none ? "void" : declared_.at(type);
  }
}

}  // namespace gfc::ir::csharp
