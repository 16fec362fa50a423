#include "stage_sprites.h"

#include <cmath>
#include <numbers>

namespace gfc::runtime::sba {
namespace {

constexpr std::int32_t front = 0, back = 255;
/// How far below its position a character's feet are. So one at ySky is still in the picture.
constexpr float feet_below_position = 100;
/// From the position to the middle of a burst.
constexpr float burst_forward = 70, burst_up = 65;
/// To the middle of an emblem: from the pivot of the head, and from the top of its picture.
constexpr float emblem_forward = 20, emblem_up = 14;

/// Applies `inner` first.
Transform operator*(const Transform& outer, const Transform& inner) {
  return {outer.a * inner.a + outer.c * inner.b,           outer.b * inner.a + outer.d * inner.b,
          outer.a * inner.c + outer.c * inner.d,           outer.b * inner.c + outer.d * inner.d,
          outer.a * inner.e + outer.c * inner.f + outer.e, outer.b * inner.e + outer.d * inner.f + outer.f};
}

Transform moved(float x, float y) { return {.e = x, .f = y}; }
Transform scaled(float x, float y) { return {.a = x, .d = y}; }

/// Counterclockwise, in degrees.
Transform turned(float angle) {
  const double radians = std::remainder(angle, 360.0) * std::numbers::pi / 180;
  const auto sin = static_cast<float>(std::sin(radians)), cos = static_cast<float>(std::cos(radians));
  return {cos, -sin, sin, cos};
}

Transform about(const sba_part& part, const Transform& transform) {
  return moved(part.pivot_x, part.pivot_y) * transform * moved(-part.pivot_x, -part.pivot_y);
}

/// 1 to the right, and -1 to the left.
float forward_of(const Puppet& puppet) { return puppet.read<bool>("faces_right") ? 1 : -1; }

/// From the pixels of the character as it is drawn, around its feet, to the stage.
Transform body_of(const Puppet& puppet) {
  const float forward = forward_of(puppet), drawn = puppet.read<bool>("looks_away") ? -forward : forward;
  const float size = 1 + puppet.read("swell"), height = 1 + puppet.read("stretch");
  return moved(puppet.read("x") + forward * puppet.read("shift"),
               puppet.read("y") + feet_below_position - puppet.read("lift")) *
         scaled(drawn, 1) *
         about(puppet.character()->parts[SBA_BODY],
               turned(drawn * puppet.read("angle")) * turned(puppet.read("rock") - puppet.read("tilt"))) *
         turned(-puppet.read("lean")) * scaled(size / std::sqrt(height), size * height);
}

void add_centred(const Puppet& puppet, const sba_image* picture, float x, float y, float scale,
                 std::vector<Sprite>& sprites) {
  if (picture == nullptr) return;
  const Transform centred = moved(static_cast<float>(picture->width) / -2, static_cast<float>(picture->height) / -2);
  sprites.push_back({picture, moved(x, y) * scaled(scale, scale) * centred, front, puppet.role()});
}

}  // namespace

void add_background(const sba_background& background, std::vector<Sprite>& sprites) {
  const sba_image& image = background.image;
  if (image.path == nullptr) return;
  sprites.push_back(
      {&image, scaled(stage_width / static_cast<float>(image.width), stage_height / static_cast<float>(image.height)),
       back});
}

void add_figure(const Puppet& puppet, std::vector<Sprite>& sprites) {
  const auto& [body, jaw, head] = puppet.character()->parts;
  const auto add = [&](const sba_part& part, const Transform& transform) {
    if (part.image.path == nullptr) return;
    sprites.push_back(
        {&part.image, transform * moved(part.left, part.top), puppet.read<std::int32_t>("depth"), puppet.role()});
  };
  const Transform whole = body_of(puppet);
  const Transform face =
      whole * moved(0, puppet.read("duck")) * about(jaw, turned(puppet.read("head_angle") + puppet.read("nod")));
  add(body, whole);
  add(jaw, face * about(jaw, turned(-puppet.read("jaw_open"))));
  add(head, face * about(head, turned(puppet.read("head_open"))));
}

void add_emblem(const Puppet& puppet, const sba_image* picture, std::vector<Sprite>& sprites) {
  const sba_part& head = puppet.character()->parts[SBA_HEAD];
  const Transform place = body_of(puppet) * moved(head.pivot_x + emblem_forward, head.top - emblem_up);
  add_centred(puppet, picture, place.e, place.f, puppet.read("emblem_scale"), sprites);
}

void add_burst(const Puppet& puppet, const sba_image* picture, std::vector<Sprite>& sprites) {
  add_centred(puppet, picture, puppet.read("x") + forward_of(puppet) * burst_forward, puppet.read("y") - burst_up,
              puppet.read("burst_scale"), sprites);
}

}  // namespace gfc::runtime::sba
