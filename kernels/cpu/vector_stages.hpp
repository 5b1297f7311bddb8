// The stages that are compiled for each instruction set.
#pragma once

#include <array>
#include <span>

#include "kernels/stages.hpp"

// Each runs with the best instructions that the processor has.
namespace footfall::kernels::cpu {

// Highway's name for them, such as "AVX2".
const char* vector_target();

// The items [first, end) of a stage that is hot.
void run_hot_items(const Stage& stage, int first, int end);

// Returns how many items RelaxTiles has in its next round.
int choose_round_of_tiles(const TileWork& work);

// The cost from each node of a tile to the seeds without leaving it, for the abstract graph.
using TileCosts = std::array<float, kTileNodes>;
void solve_within_tile(const Ground& ground, const Node* nodes, std::span<const Seed> seeds,
                       TileCosts& costs);

}  // namespace footfall::kernels::cpu
