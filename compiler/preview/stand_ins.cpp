#include "preview/stand_ins.h"

#include "engine/engines.h"
#include "ir/lower/flatten.h"
#include "languages/sba/emit/descriptor.h"
#include "languages/sba/emit/lower.h"
#include "preview/stage_recording.h"
#include "support/escaping.h"

namespace gfc::preview {
namespace {

constexpr std::uint32_t figure_width = 160, figure_height = 220, sign_width = 220, sign_height = 56;
/// In pixels from the feet, as the shapes are.
constexpr float waist = -75, neck = -135;

/// By part. A puppet faces right.
constexpr std::array<std::string_view, SBA_PART_COUNT> shapes{
    R"(<path d="M-18-50V-6h16M16-50V-6h16" fill="none" stroke-width="9"/>)"
    R"(<rect x="-38" y="-132" width="76" height="92" rx="30"/><path d="M-2-108q4 26 22 32" fill="none"/>)",
    R"(<path d="M-40-152h84a42 28 0 0 1-84 0z"/>)",
    R"(<path d="M-42-152v-16a42 42 0 0 1 84 0l14 8-12 8z"/><circle cx="20" cy="-178" r="4" fill="#273043"/>)"};
/// By role.
constexpr std::array<std::string_view, 2> colours{"#8ab8f5", "#f5b971"};

/// A dictionary of one verb, whose pictures are drawn here.
class StandIns {
 public:
  static constexpr const char* verb = "act";

  explicit StandIns(const std::vector<sba::Script>& scripts) {
    std::vector<sba::NamedScript> named;
    for (const sba::Script& script : scripts) {
      const auto role = static_cast<sba::Role>(named.size());
      named.push_back({&script, std::string(sba::name_of(role))});
      add_character(role);
    }
    flat_ = ir::flatten(sba::lower(named));
    code_ = engine::load(flat_, engine::stage_externs(), engine::Engine::interpreter);
    for (std::uint32_t role = 0; role < scripts.size(); ++role)
      scripts_.push_back({verb, role, 0, "", &code_->type_of(flat_.monsters[role])});
    for (const std::string& name : sba::pictures_shown(scripts, {})) {
      if (!runtime::sba::is_characters_own(name)) signs_.push_back(sign_for(name));
    }
  }

  sba_dictionary dictionary() const {
    return {.version = SBA_DICTIONARY_VERSION,
            .characters = characters_.data(),
            .character_count = static_cast<std::uint32_t>(characters_.size()),
            .scripts = scripts_.data(),
            .script_count = static_cast<std::uint32_t>(scripts_.size()),
            .pictures = signs_.data(),
            .picture_count = static_cast<std::uint32_t>(signs_.size())};
  }

  const std::string& drawing_of(std::string_view path) const { return drawings_.find(path)->second; }

 private:
  /// The origin is at the middle of the lower edge.
  sba_image draw(std::string name, std::uint32_t width, std::uint32_t height, std::string_view shape) {
    std::string svg =
        formatted(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="-{2} -{1} {0} {1}" )"
                  R"(stroke="#273043" stroke-width="4" stroke-linecap="round" stroke-linejoin="round">{3}</svg>)",
                  width, height, width / 2, shape);
    return {drawings_.insert_or_assign(std::move(name), std::move(svg)).first->first.c_str(), width, height};
  }

  void add_character(sba::Role role) {
    sba_character& character = characters_.emplace_back(sba_character{names_.emplace_back(sba::name_of(role)).c_str()});
    std::ranges::fill(character.traits, runtime::sba::default_trait);
    for (std::size_t part = 0; part < shapes.size(); ++part) {
      const sba_image image =
          draw(formatted("{}_{}.svg", character.name, runtime::sba::part_names[part]), figure_width, figure_height,
               formatted(R"(<g fill="{}">{}</g>)", colours.at(static_cast<std::size_t>(role)), shapes[part]));
      character.parts[part] = {image, figure_width / -2.0F, figure_height / -1.0F, 0, part == SBA_BODY ? waist : neck};
    }
  }

  /// It stands for an emotion's emblem or a burst, and has the last word of its name.
  sba_image sign_for(const std::string& name) {
    const std::string word = excerpt(name.substr(name.rfind(' ') + 1));
    return draw(name, sign_width, sign_height,
                formatted(R"(<text y="-18" text-anchor="middle" font-family="sans-serif" font-size="30" )"
                          R"(font-weight="bold" fill="#273043" stroke="#fff" stroke-width="8" paint-order="stroke">)"
                          "{}</text>",
                          xml_escaped(word)));
  }

  ir::Module flat_;
  std::unique_ptr<ir::Executable> code_;
  std::deque<std::string> names_;
  std::map<std::string, std::string, std::less<>> drawings_;
  std::vector<sba_character> characters_;
  std::vector<sba_script> scripts_;
  std::vector<sba_image> signs_;
};

}  // namespace

void record_stand_ins(const std::vector<sba::Script>& scripts, std::uint32_t seed, Page& page) {
  const StandIns stand_ins(scripts);
  const sba_dictionary dictionary = stand_ins.dictionary();
  const Production production{
      dictionary, [&](const sba_script& script) -> const SourceFile& { return *scripts[script.role].source; },
      [&](std::string_view path) { return stand_ins.drawing_of(path); }, "image/svg+xml",
      scripts.size() > 1 ? "Two stand-in puppets" : "A stand-in puppet"};
  const sba::Sentence sentence{dictionary.characters[0].name, StandIns::verb,
                               scripts.size() > 1 ? dictionary.characters[1].name : ""};
  record_sentences({sentence}, production, seed, page);
}

}  // namespace gfc::preview
