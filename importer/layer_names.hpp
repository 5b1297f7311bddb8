// What a layer's name says of its role.
#pragma once

#include "importer/layers.hpp"

namespace footfall::importer {

// A known word that begins with a star may end a compound, as in "Trennwand", and one that
// ends in a star may begin one.
bool has_word_of(std::string_view layer, std::string_view vocabulary);

// JuPedSim's names, with or without their prefix and a suffix of the user's, and our own.
std::optional<Role> conventional_role(std::string_view layer);

// From the words that architects use in English, German, French, Spanish, Italian and Dutch.
std::optional<Role> likely_role(std::string_view layer);

// Stairs, rooms and outlines. In a map their words name the ground itself.
std::optional<Role> role_in_floor_plan(std::string_view layer);

// The first of those three that there is.
std::optional<Role> role_by_name(std::string_view layer);

// Whether the name alone gives a layer a role in any kind of file.
bool name_gives_role(std::string_view layer);

bool is_door_layer(std::string_view layer);
bool is_room_layer(std::string_view layer);

}  // namespace footfall::importer
