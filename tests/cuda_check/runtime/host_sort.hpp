#pragma once

#include <cstddef>
#include <cstdint>

namespace footfall::cuda_check {

// A stable sort by key: Thrust's CPP back end, or the standard library where there is no toolkit.
void sort_on_host(std::uint32_t* keys, std::uint32_t* values, std::size_t count);

}  // namespace footfall::cuda_check
