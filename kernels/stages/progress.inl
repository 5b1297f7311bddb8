// The sums of a step that one person and a vector of people share. Included once for each lane
// type.

// Once `advance` metres along the route have been walked at a desired `speed`, in a step of `dt`.
FOOTFALL_LANES Real next_pace(Real pace, Real advance, Real speed, float dt) {
  const Real blended = pace + (advance / (speed * kPaceTime) - pace * dt * (1 / kPaceTime));
  return min(max(blended, kLeastRecordedPace), 1.0F);
}

// The time in the present queue, by the pace before the step.
FOOTFALL_LANES Real next_wait(Real waited, Real pace, float dt) {
  return keep(pace <= kFreePace, waited + keep(pace < kQueueingPace, dt));
}
