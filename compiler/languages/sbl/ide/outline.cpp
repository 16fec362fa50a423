// A file's outline.

#include "core/brackets.h"
#include "languages/sbl/ide/descriptions.h"
#include "languages/sbl/ide/ide.h"
#include "support/text.h"

namespace gfc::sbl {
namespace {

class Outliner {
 public:
  Outliner(TokenRun tokens, Index& index) : brackets_(tokens), index_(index) {}

  void add(const syntax::File& file) {
    add_declarations(file);
    for (const syntax::Function& event : file.events) add(event);
    for (const syntax::Enum& enumeration : file.enums) {
      add(enumeration.name, brackets_.through_block(enumeration.name), SymbolKind::enumeration, "enum");
      for (const Span member : enumeration.members) add(member, member, SymbolKind::choice, "");
    }
    for (const syntax::Function& structure : file.structs) {
      add(structure.name, brackets_.through_block(structure.name), SymbolKind::type, "struct");
      for (const syntax::Parameter& field : structure.parameters)
        add(field.name, field.name, SymbolKind::field, parameter_text(field));
    }
    for (const syntax::Monster& monster : file.monsters) {
      add(monster.name, brackets_.through_block(monster.name), SymbolKind::class_,
          monster.parent ? formatted("extends {}", monster.parent->text()) : "monster");
      add_declarations(monster);
      add_reactions(monster);
      for (const syntax::Group& group : monster.groups) {
        add(group.name, brackets_.through_block(group.name), SymbolKind::enumeration, "group");
        add_reactions(group);
      }
      for (const syntax::State& state : monster.states) {
        add(state);
        add_reactions(state);
      }
    }
    for (const syntax::Test& test : file.tests) {
      index_.outline({test.span, brackets_.through_block(test.span), test.name, SymbolKind::test, "test"});
      for (const syntax::Function& function : test.functions) add(function);
    }
  }

 private:
  void add(Span name, Span extent, SymbolKind kind, std::string detail) {
    index_.outline({name, extent, std::string(name.text()), kind, std::move(detail)});
  }

  void add(const syntax::Function& function) {
    const gfc::Symbol symbol = describe(function);
    const Span head = function.start.through(function.name);
    add(function.name, function.body ? brackets_.through_block(head) : head, symbol.kind, symbol.signature);
  }

  void add(const syntax::Variable& variable, SymbolKind kind) {
    add(variable.name, variable.keyword.through(variable.value ? variable.value->span : variable.name), kind,
        std::string(variable.keyword.text()));
  }

  void add_declarations(const syntax::Declarations& declarations) {
    for (const syntax::Variable& constant : declarations.constants) add(constant, SymbolKind::constant);
    for (const syntax::Variable& variable : declarations.variables) add(variable, SymbolKind::field);
    for (const syntax::Function& function : declarations.functions) add(function);
  }

  void add_reactions(const syntax::Reactions& reactions) {
    for (const syntax::Function& handler : reactions.handlers) add(handler);
    for (const syntax::Guard& guard : reactions.guards) {
      const Span head = guard.heading;
      index_.outline({head, head.through(guard.arm.body.span), excerpt(head.text()), SymbolKind::section});
    }
  }

  Brackets brackets_;
  Index& index_;
};

}  // namespace

void outline(const syntax::File& file, TokenRun tokens, Index& index) { Outliner(tokens, index).add(file); }

}  // namespace gfc::sbl
