// Warns of a declaration whose name just misses the one that it was meant to replace.

#include <algorithm>
#include <map>

#include "languages/sbl/check/declarations.h"
#include "languages/sbl/codes.h"
#include "languages/sbl/verify/checks.h"
#include "languages/sbl/verify/outside_uses.h"

namespace gfc::sbl {
namespace {

/// A declaration, as far as replacing goes.
struct Replaceable {
  Span name;
  /// A command's first label.
  Span label;
};

/// `attack2` is no slip for `attack1` or `attack`.
bool is_one_slip_from(std::string_view name, std::string_view other) {
  constexpr std::size_t shortest = 3;
  const auto without_number = [](std::string_view word) {
    return word.substr(0, word.find_last_not_of("0123456789") + 1);
  };
  return other.size() >= shortest && name.size() <= other.size() + 1 && other.size() <= name.size() + 1 &&
         without_number(name) != without_number(other) && edit_distance(lower_case(name), lower_case(other)) <= 1;
}

/// Whether it is so plainly a typo that it is one even if the author goes on to use it.
bool is_plain_typo(Span name, std::string_view other) {
  constexpr std::size_t shortest = 5;
  Diagnostic trial{.span = name};
  return other.size() >= shortest && !other.starts_with(name.text()) && !name.text().starts_with(other) &&
         trial.suggest({std::string(other)}).evident_fix() != nullptr;
}

Replaceable replaceable(const syntax::Function& function) {
  return {function.name, function.parameters.empty() ? Span() : function.parameters.front().label};
}

class SlipFinder {
 public:
  SlipFinder(const Program& program, const Uses& reachable, Diagnostics& diagnostics)
      : program_(program), reachable_(reachable), diagnostics_(diagnostics) {}

  void check_heir(const Monster& heir) {
    const Monster& parent = *heir.parent;
    const std::string owner = formatted("`{}`", parent.written->name.text());
    for (const bool of_constants : {true, false}) {
      Names values;
      for (const Symbol* value : heir.value_slots) {
        if ((value->kind == Symbol::Kind::constant) == of_constants) values.add(*value, {value->name});
      }
      check(values, program_.uses, heir.written->extent, owner);
    }
    Names functions, states, groups;
    for (const Callable* each : heir.function_slots) functions.add(*each, replaceable(*each->declaration));
    for (const State& each : heir.states) states.add(*each.callable, {each.callable->declared_at()});
    for (std::size_t i = 0; i < heir.groups.size(); ++i)
      (i < parent.groups.size() ? groups.inherited : groups.added).push_back({heir.groups[i].name});
    check(functions, program_.uses, heir.written->extent, owner);
    check(states, reachable_, heir.written->extent, owner);
    check(groups, reachable_, heir.written->extent, owner);
  }

  /// `functions` could stand in for externs, and `stand_ins` are those that do.
  void check_stand_ins(const std::vector<syntax::Function>& functions, const StandIns& stand_ins, Span extent) {
    Uses standing_in;
    for (const auto& [id, function] : stand_ins) standing_in.add(function->declared_at());
    Names names;
    for (const syntax::Function& each : functions) {
      if (each.body && !standing_in.has(each.name)) names.added.push_back(replaceable(each));
    }
    if (names.added.empty() || !diagnostics_.may_search()) return;
    diagnostics_.note_search(program_.callables.size() + program_.symbols.size());
    for (const Callable& each : program_.callables) {
      const bool is_function = each.is_extern() && each.declaration->kind != syntax::Function::Kind::event;
      if (is_function && !stand_ins.contains(*each.host_id)) names.inherited.push_back(replaceable(*each.declaration));
    }
    for (const Symbol& each : program_.symbols) {
      if (each.kind == Symbol::Kind::extern_value && !stand_ins.contains(each.storage))
        names.inherited.push_back({each.name});
    }
    check(names, program_.uses, extent, "the game");
  }

  Uses reported;

 private:
  /// Those of one name space: what has not been replaced, and what replaces nothing.
  struct Names {
    std::vector<Replaceable> inherited, added;

    void add(const auto& member, Replaceable name) {
      if (member.site.is_inherited()) {
        inherited.push_back(name);
      } else if (member.replaced == nullptr) {
        added.push_back(name);
      }
    }
  };

  /// An author who also writes the other name in `extent` knows that they are two.
  void check(const Names& names, const Uses& used, Span extent, std::string_view owner) {
    for (const Replaceable& added : names.added) {
      const std::string_view name = added.name.text();
      if (name.starts_with('_') || !diagnostics_.may_search()) continue;
      diagnostics_.note_search(names.inherited.size());
      const auto meant = std::ranges::find_if(names.inherited, [&](const Replaceable& other) {
        const std::string_view spelling = other.name.text();
        if (added.label.text() != other.label.text())
          return name == spelling && !added.label.empty() && !other.label.empty() && !used.has(added.name);
        return is_one_slip_from(name, spelling) &&
               (!used.has(added.name) || (is_plain_typo(added.name, spelling) && !mentions(extent.text(), spelling)));
      });
      if (meant != names.inherited.end()) report(added, *meant, owner);
      diagnostics_.end_search();
    }
  }

  void report(const Replaceable& added, const Replaceable& meant, std::string_view owner) {
    const bool is_label = added.name.text() == meant.name.text();
    const auto spelt = [&](const Replaceable& each) {
      return is_label ? formatted("{} {}", each.name.text(), each.label.text()) : std::string(each.name.text());
    };
    const std::string right((is_label ? meant.label : meant.name).text());
    std::map<std::uint32_t, Span> places{{added.name.begin, is_label ? added.label : added.name}};
    diagnostics_.note_search(program_.references.size());
    for (const Reference& use : program_.references) {
      if (use.declaration == added.name && use.name.file == added.name.file) places.emplace(use.name.begin, use.name);
    }
    Fix fix{formatted("write `{}`", right), {}, true};
    for (const auto& [offset, place] : places) fix.edits.push_back({place, right});
    diagnostics_
        .report(codes::sbl::replaces_nothing, added.name, "`{}` replaces nothing of {}; did you mean `{}`?",
                spelt(added), owner, spelt(meant))
        .relate(meant.name, "this is still used instead")
        .fixes.push_back(std::move(fix));
    reported.add(added.name);
  }

  const Program& program_;
  const Uses& reachable_;
  Diagnostics& diagnostics_;
};

}  // namespace

Uses warn_of_slips(const Program& program, const Uses& reachable, Diagnostics& diagnostics) {
  SlipFinder finder(program, reachable, diagnostics);
  for (const Monster& monster : program.monsters) {
    if (monster.file != &program.main_file()) continue;
    if (monster.parent != nullptr) finder.check_heir(monster);
    if (monster.test)
      finder.check_stand_ins(monster.test->written->functions, monster.test->stand_ins, monster.test->body->extent);
  }
  const Source& main = program.sources.back();
  if (main.syntax.monsters.empty() && !main.syntax.tests.empty())
    finder.check_stand_ins(main.syntax.functions, program.shared_stand_ins, main.file->whole());
  return std::move(finder.reported);
}

}  // namespace gfc::sbl
