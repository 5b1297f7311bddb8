#pragma once

#include <array>
#include <span>

#include "kernels/stages.hpp"

// Each runs with the best instructions that the processor has.
namespace footfall::kernels::cpu {

// Highway's name for them, such as "AVX2".
const char* vector_target();

// The part [first, end) of a stage.
void run_part(const FindDesiredDirection& stage, int first, int end);
void run_part(const Steer& stage, int first, int end);
void run_part(const SteerOrca& stage, int first, int end);
void run_part(const Operate& stage, int first, int end);
void run_part(const Claim& stage, int first, int end);
void run_part(const Move& stage, int first, int end);
void run_part(const MarkTileDemand& stage, int first, int end);
void run_part(const Choose& stage, int first, int end);
void run_part(const Splat& stage, int first, int end);
void run_part(const BlendDelays& stage, int first, int end);
void run_part(const ClearTiles& stage, int first, int end);
void run_part(const RelaxTiles& stage, int first, int end);
void run_part(const DirectTiles& stage, int first, int end);
void run_part(const PackInstances& stage, int first, int end);

// The cost from each node of a tile to the seeds without leaving it, for the abstract graph.
using TileCosts = std::array<float, kTileNodes>;
void solve_within_tile(const Ground& ground, const Node* nodes, std::span<const Seed> seeds,
                       TileCosts& costs);

}  // namespace footfall::kernels::cpu
