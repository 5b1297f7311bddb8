#pragma once

#include "kernels/stages.hpp"

// The stages that gain nothing from vectors, and so are compiled only once.
namespace footfall::kernels::cpu {

// The part [first, end) of a stage.
void run_part(const Gather& stage, int first, int end);
void run_part(const Behave& stage, int first, int end);
void run_part(const SteerSocialForce& stage, int first, int end);
void run_part(const SteerContinuum& stage, int first, int end);
void run_part(const SplatVelocities& stage, int first, int end);
void run_part(const BlendVelocities& stage, int first, int end);
void run_part(const RefineSegments& stage, int first, int end);
void run_part(const FinishPaths& stage, int first, int end);
void run_part(const PullChannels& stage, int first, int end);
void run_part(const FollowPaths& stage, int first, int end);

}  // namespace footfall::kernels::cpu
