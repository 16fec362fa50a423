#pragma once

#include <gfc/detail/puppet.h>
#include <gfc/stage.h>

/// Turns poses into sprites. A puppet here must have a character.
namespace gfc::runtime::sba {

/// These add nothing for a picture that the dictionary lacks.
void add_background(const sba_background& background, std::vector<Sprite>& sprites);
void add_figure(const Puppet& puppet, std::vector<Sprite>& sprites);
/// Both lie in front of the characters.
void add_emblem(const Puppet& puppet, const sba_image* picture, std::vector<Sprite>& sprites);
void add_burst(const Puppet& puppet, const sba_image* picture, std::vector<Sprite>& sprites);

}  // namespace gfc::runtime::sba
