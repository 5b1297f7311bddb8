// How smoke slows people.
// Included once for each lane type; see kernels/README.md.

// Frantzich and Nilsson's law, as a share of the free speed.
FOOTFALL_INLINE Real speed_in_smoke(const Parameters& parameters, Real extinction) {
  return max(1.0F - (0.057F / 0.706F) * extinction, parameters.smoke_min_speed);
}
