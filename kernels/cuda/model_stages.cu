// The kernels of ORCA and of the mean velocity field.

#include "kernels/cuda/launches.hpp"
#include "kernels/models/orca.hpp"
#include "kernels/models/velocity_field.hpp"

namespace footfall::kernels::cuda {

#include "kernels/models/half_planes.inl"
#include "kernels/models/orca.inl"

struct AvoidByOrca : BodyOf<SteerOrca> {
  template <bool kIsInEnsemble>
  static FOOTFALL_LANES void run(const SteerOrca& stage) {
    // A thread's own array would be in local memory, as its indices vary.
    __shared__ OrcaScratch scratch[kBlockThreads];  // NOLINT(modernize-avoid-c-arrays)
    const Surroundings& around = stage.around;
    const int slot = own_slot();
    if (slot >= around.count || !is_present(around, slot)) return;
    OrcaScratch& own = scratch[threadIdx.x];
    const int found = pick_nearest(around, kFirstOrcaGuess, AllNearby{around, slot}, own).count;
    OrcaDilemma dilemma = pose_dilemma(around, slot, found, own);
    const Vec2 velocity = velocity_of(around, slot);
    for (int index = 0; index < found; ++index) {
      const Encounter met = meet_in_orca(around, slot, own.slots[index], dilemma.hindrance);
      const Vec2 theirs = velocity_of(around, own.slots[index]);
      const HalfPlanes plane = reciprocal_planes({met.towards.x,
                                                  met.towards.y,
                                                  met.distance,
                                                  met.contact,
                                                  {velocity.x, velocity.y},
                                                  {theirs.x, theirs.y}},
                                                 around.parameters.orca_horizon, around.dt);
      own.planes[dilemma.walls + index] = {{plane.normal_x, plane.normal_y}, plane.least};
    }
    const Vec safest =
        safest_velocity(OwnPlanes{own.planes}, dilemma.walls, dilemma.walls + found,
                        {dilemma.preferred.x, dilemma.preferred.y}, dilemma.top_speed);
    settle_dilemma(around, slot, dilemma, {safest.x, safest.y}, own);
  }
};

struct BlendFlow : BodyOf<BlendVelocities> {
  template <bool kIsInEnsemble>
  static FOOTFALL_LANES void run(const BlendVelocities& stage) {
    blend_velocities(stage, static_cast<int>(blockIdx.x), static_cast<int>(threadIdx.x),
                     kBlockThreads);
  }
};

void launch(Launcher& launcher, const SteerOrca& stage) {
  launch_threads<AvoidByOrca>(launcher, stage);
}

void launch(Launcher& launcher, const BlendVelocities& stage) {
  launch_blocks<BlendFlow>(launcher, stage.count, stage);
}

}  // namespace footfall::kernels::cuda
