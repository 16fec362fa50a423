#include <span>

#include "backends/bindings/c_header.h"
#include "backends/bindings/c_literals.h"
#include "ir/abi/c_names.h"
#include "support/format.h"
#include "support/text.h"

namespace gfc::ir {
namespace {

constexpr std::string_view dictionary_declarations =
#include "dictionary_h.inc"
    ;

std::string initialiser(const char* text) { return text == nullptr ? "NULL" : c_string(text); }

std::string initialiser(const sba_image& image) {
  return formatted("{{{}, {}, {}}}", initialiser(image.path), image.width, image.height);
}

std::string initialiser(const sba_background& background) {
  return formatted("{{{}, {}, {}}}", initialiser(background.name), initialiser(background.image),
                   initialiser(background.sound));
}

std::string initialiser(const sba_character& character) {
  std::vector<std::string> traits, parts;
  for (const std::int32_t trait : character.traits) traits.push_back(std::to_string(trait));
  for (const sba_part& part : character.parts) {
    parts.push_back(formatted("\n    {{{}, {}, {}, {}, {}}}", initialiser(part.image), c_float(part.left),
                              c_float(part.top), c_float(part.pivot_x), c_float(part.pivot_y)));
  }
  return formatted("{{{}, {}, {{{}}}, {{{}}}}}", initialiser(character.name), character.type, joined(traits, ", "),
                   joined(parts, ","));
}

class DictionaryWriter {
 public:
  DictionaryWriter(const sba_dictionary& dictionary, const Module& module, const std::string& name)
      : dictionary_(dictionary), module_(module), name_(name), text_(formatted("\n{}\n", dictionary_declarations)) {}

  std::string write() {
    const auto plainly = [](const auto& element) { return initialiser(element); };
    const auto with_code = [this](const sba_script& script) {
      return formatted("{{{}, {}, {}, {}, {}}}", initialiser(script.action), script.role, script.variant,
                       initialiser(script.path), code_of(module_.monsters[&script - dictionary_.scripts]));
    };
    const std::vector<std::string> members{
        "SBA_DICTIONARY_VERSION",
        array("sba_character", "characters", std::span(dictionary_.characters, dictionary_.character_count), plainly),
        array("sba_script", "scripts", std::span(dictionary_.scripts, dictionary_.script_count), with_code),
        array("sba_background", "backgrounds", std::span(dictionary_.backgrounds, dictionary_.background_count),
              plainly),
        array("sba_image", "pictures", std::span(dictionary_.pictures, dictionary_.picture_count), plainly),
        array("char *const", "sounds", std::span(dictionary_.sounds, dictionary_.sound_count), plainly),
        code_of(module_.monsters.back())};
    text_ += formatted("static const sba_dictionary {} = {{\n  {}\n}};\n", name_, joined(members, ",\n  "));
    return write_descriptor_header(module_.monsters, text_);
  }

 private:
  static std::string code_of(const Monster& monster) { return '&' + EntryPoints(monster).type; }

  /// Defines an array, and gives its address and its length.
  std::string array(std::string_view type, std::string_view what, const auto& elements, const auto& write_element) {
    if (elements.empty()) return "NULL, 0";
    text_ += formatted("static const {} {}_of_{}[] = {{\n", type, what, name_);
    for (const auto& element : elements) text_ += formatted("  {},\n", write_element(element));
    text_ += "};\n\n";
    return formatted("{}_of_{}, {}", what, name_, elements.size());
  }

  const sba_dictionary& dictionary_;
  const Module& module_;
  const std::string& name_;
  std::string text_;
};

}  // namespace

std::string write_dictionary_header(const sba_dictionary& dictionary, const Module& module, const std::string& name) {
  return DictionaryWriter(dictionary, module, name).write();
}

}  // namespace gfc::ir
