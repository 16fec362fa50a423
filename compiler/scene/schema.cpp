#include "scene/schema.h"

namespace gfc::scene {
namespace {

using enum Type;
using Keys = std::vector<KeySchema>;

KeySchema required(std::string_view name, Type type = text) { return {name, type, "", true}; }

KeySchema one_of(std::string_view name, std::vector<std::string_view> choices) {
  const std::string_view first = choices.front();
  return {name, choice, first, false, std::move(choices)};
}

SectionSchema list(std::string_view name, Head head, Keys keys) { return {name, {{name, head, std::move(keys)}}}; }

Keys camera(Keys keys) {
  keys.insert(keys.end(), {{"angle", vector2, "{0,0}"}, {"pos", vector3, "{0,0,0}"}, {"fov", number, "60"}});
  return keys;
}

std::vector<LineSchema> general_lines() {
  constexpr Head valued = Head::keyword_with_value;
  return {
      {"Netpath", valued, {{"netpath", text}}},
      {"Scene", valued, {{"scene", text}}},
      {"Floor", valued, {{"floor", text}}},
      {"Custom", valued, {{"custom", text}}},
      {"Boundary", valued, {{"bitmap", text}, {"size", vector2}, {"offset", vector2}}},
      {"CameraBounds", valued, {{"model", text}, one_of("type", {"static", "dynamic"})}},
      {"GlobalLight",
       Head::keyword,
       {{.name = "pos", .type = vector3, .default_value = "{100,100,-500}", .alias = "position"},
        {"color", vector3, "{1,1,1}"},
        {"ambient", number_or_vector, "0.3"}}},
      {"Skybox",
       Head::keyword,
       {{"left", text}, {"right", text}, {"front", text}, {"back", text}, {"up", text}, {"down", text}}},
      {"Panorama",
       Head::keyword,
       {{"bitmap", text},
        {"offset", vector2},
        {"skyColor", vector3, "{0,0,0}"},
        {"groundColor", vector3},
        {"internal", flag}}},
  };
}

}  // namespace

std::span<const SectionSchema> sections() {
  const KeySchema label = required("label");
  static const std::vector<SectionSchema> table{
      {"GENERAL", general_lines()},
      list("ACTORS", Head::none,
           {required("model"),
            {"noun", text},
            {"pos", text},
            {"idle", text, "<model>Idle.gas"},
            {"talk", text, "<model>Talk.gas"},
            {"listen", text, "<talk>"},
            {"initAnim", text},
            {"ambientRange", number_or_vector},
            {"ego", flag},
            {"hidden", flag}}),
      list("MODELS", Head::none,
           {required("model"),
            {"noun", text, "NONE"},
            one_of("type", {"scene", "prop", "hittest", "gasprop", "noclick"}),
            {"verb", text},
            {"initAnim", text},
            {"gas", text},
            {"fullColor", vector3},
            {"ambientRange", number_or_vector},
            {"hidden", flag},
            {"fullLighting", flag},
            {"shadow", flag},
            {"noShadow", flag},
            {"shadowTex", flag}}),
      list("INSPECT_CAMERAS", Head::none, camera({{"noun", text}, {"model", text}})),
      list("ROOM_CAMERAS", Head::label, camera({label, {"default", flag}})),
      list("CINEMATIC_CAMERAS", Head::label, camera({label})),
      list("DIALOGUE_CAMERAS", Head::label,
           camera({label, {"dialogue", text}, {"set", text}, {"show", flag}, {"final", flag}, {"initial", flag}})),
      list("POSITIONS", Head::label, {label, {"pos", vector3}, {"heading", number}, {"camera", text}}),
      list("REGIONS", Head::label, {label, required("rect", rectangle)}),
      list("TRIGGERS", Head::none, {required("noun"), required("rect", rectangle)}),
      list("AMBIENT", Head::label, {label}),
      list("ACTIONS", Head::label, {label}),
      list(
          "LISTENERS", Head::none,
          {required("dialogue"), required("actor"), {"talk", text}, {"listen", text}, {"enter", text}, {"exit", text}}),
      list("GROUPS", Head::none, {label, {"models", names}}),
  };
  return table;
}

std::span<const FunctionSchema> functions() {
  static const std::vector<FunctionSchema> table{
      {"IsCurrentTime", {"timeblock"}},
      {"GetNounVerbCount", {"noun", "verb"}},
      {"IsActorAtLocation", {"actor", "location"}},
      {"GetGameVariableInt", {"name"}},
      {"DoesGabeHaveInvItem", {"item"}},
      {"DoesGraceHaveInvItem", {"item"}},
      {"GetTopicCount", {"noun", "topic"}},
      {"GetFlag", {"name"}},
      {"GetEgoCurrentLocationCount", {}},
      {"GetEgoLocationCount", {"location"}},
      {"WasLastLocation", {"location"}},
      {"GetChatCount", {"noun"}},
      {"WasEgoEverInLocation", {"location"}},
  };
  return table;
}

}  // namespace gfc::scene
