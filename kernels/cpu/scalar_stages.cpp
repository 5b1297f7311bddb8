#include "kernels/cpu/scalar_stages.hpp"

#include "kernels/models/behaviours.hpp"
#include "kernels/models/continuum.hpp"
#include "kernels/models/social_force.hpp"
#include "kernels/paths/finish_paths.hpp"
#include "kernels/paths/follow_paths.hpp"
#include "kernels/paths/pull_channels.hpp"
#include "kernels/paths/refine_segments.hpp"
#include "kernels/stages/gather.hpp"

namespace footfall::kernels::cpu {

void run_part(const Gather& stage, int first, int end) {
  // No store can change a copy.
  const Gather own = stage;
  for (int slot = first; slot < end; ++slot) gather(own, slot);
}

void run_part(const Behave& stage, int first, int end) {
  for (int slot = first; slot < end; ++slot) behave(stage, slot);
}

void run_part(const SteerSocialForce& stage, int first, int end) {
  for (int slot = first; slot < end; ++slot) steer_social_force(stage, slot);
}

void run_part(const SteerContinuum& stage, int first, int end) {
  for (int slot = first; slot < end; ++slot) steer_continuum(stage, slot);
}

void run_part(const SplatVelocities& stage, int first, int end) {
  for (int slot = first; slot < end; ++slot) splat_velocity(stage, slot);
}

void run_part(const BlendVelocities& stage, int first, int end) {
  for (int job = first; job < end; ++job) blend_velocities(stage, job, 0, 1);
}

void run_part(const RefineSegments& stage, int first, int end) {
  for (int worker = first; worker < end; ++worker) refine_segments(stage, worker);
}

void run_part(const FinishPaths& stage, int first, int end) {
  for (int path = first; path < end; ++path) finish_path(stage, path);
}

void run_part(const PullChannels& stage, int first, int end) {
  for (int job = first; job < end; ++job) pull_channel(stage, job);
}

void run_part(const FollowPaths& stage, int first, int end) {
  for (int worker = first; worker < end; ++worker) follow_paths(stage, worker);
}

}  // namespace footfall::kernels::cpu
