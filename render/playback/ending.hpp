// The words for how a run has ended, and for who is overcome or sheltered on the way.
#pragma once

#include <string>
#include <vector>

#include "render/playback/visuals.hpp"

namespace footfall::render {

struct Ending {
  std::string headline;
  Colour colour = 0;  // green only if everyone is safe, and passed no limit
  std::vector<std::string> details;
};

// For the last moment of a live run.
Ending ending_of(const Visuals& visuals);

// To be added to a line of text; empty while nobody is overcome or in a refuge.
std::string describe_fates(const Visuals& visuals);

}  // namespace footfall::render
