#include <cmath>

#include <gfc/scene_stage.h>

#include "preview/players/bridge.h"

namespace gfc::preview::bridge {
namespace {

namespace scene = runtime::scene;
namespace sheep = runtime::sheep;

void give_value(bool flag) { give_flag(flag); }
void give_value(std::int32_t number) { give(number); }
void give_value(double number) { give(number); }
void give_value(const std::string& text) { give(text); }

template <typename Element>
void give_value(const std::vector<Element>& elements) {
  give_list(elements, [](const Element& element) { give_value(element); });
}

void give_variant(const auto& variant) {
  std::visit([](const auto& value) { give_value(value); }, variant);
}

sheep::Value ask_page(std::string_view function, std::span<const sheep::Value> arguments) {
  give_record([&] {
    field("name", function);
    key("arguments");
    give_list(arguments, [](const sheep::Value& argument) { give_variant(argument); });
  });
  const double answer = ask();
  const bool is_int = answer == std::trunc(answer) && std::abs(answer) <= INT32_MAX;
  return is_int ? sheep::Value(static_cast<std::int32_t>(answer)) : answer;
}

void give_place(const scene::Entry& entry) {
  field("file", entry.file);
  field("line", entry.line);
}

/// The position that an actor starts at, or the camera that a position cuts to.
const scene::Entry* referent_of(const scene::Entry& entry, const scene::Stage& stage) {
  if (const auto* position = entry.get<std::string>("pos")) return find_labelled(stage, "positions", *position);
  const auto* camera = entry.get<std::string>("camera");
  return camera != nullptr ? find_camera(stage, *camera) : nullptr;
}

void give_entry(const scene::Entry& entry, std::string_view list, const scene::Stage& stage) {
  give_record([&] {
    field("list", list);
    give_place(entry);
    key("fields");
    give_record([&] {
      for (const scene::Field& held : entry.fields) {
        key(held.key);
        give_variant(held.value);
      }
    });
    key("refersTo");
    const scene::Entry* referent = referent_of(entry, stage);
    referent != nullptr ? give_record([&] { give_place(*referent); }) : give_nothing();
  });
}

}  // namespace

/// Takes a timeblock, and the location's generic and specific files, either of which may be empty. Gives the stage's
/// entries, and asks the page for the value of each call in their conditions.
GFC_EXPORTED(merge) {
  std::vector<scene::File> files;
  for (const std::string& bytes : {text_argument(1), text_argument(2)}) {
    if (!bytes.empty()) files.push_back(load<scene::File>(bytes));
  }
  const scene::Stage stage = merge_stage(files, text_argument(0), ask_page);
  begin(true);
  for (const auto& [list, entries] : stage) {
    for (const scene::Entry& entry : entries) give_entry(entry, list, stage);
  }
  end();
}

}  // namespace gfc::preview::bridge
