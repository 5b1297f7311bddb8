// What a fire gives of the air.
#pragma once

#include <cstdint>

namespace footfall::kernels {

// The gases are volume fractions, in mol/mol.
enum Quantity : std::int32_t {
  kExtinction,   // 1/m
  kTemperature,  // C
  kCarbonMonoxide,
  kCarbonDioxide,
  kOxygen,
  kHydrogenCyanide,
  kNitricOxide,
  kNitrogenDioxide,
  kHydrogenChloride,
  kHydrogenBromide,
  kHydrogenFluoride,
  kSulphurDioxide,
  kAcrolein,
  kFormaldehyde,
  kQuantities
};

inline constexpr float kCleanOxygen = 0.209F;
inline constexpr float kRoomTemperature = 20;  // C

}  // namespace footfall::kernels
