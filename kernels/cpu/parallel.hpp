// A parallel loop that leaves small work on the calling thread.
#pragma once

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>

namespace footfall::kernels::cpu {

// Calls body(first, end) on parts of [0, count). Work of one grain or less stays on this thread.
template <typename Body>
void for_each_part(int count, int grain, const Body& body) {
  if (count <= grain) {
    if (count > 0) body(0, count);
    return;
  }
  tbb::parallel_for(tbb::blocked_range<int>(0, count, grain),
                    [&](const tbb::blocked_range<int>& part) { body(part.begin(), part.end()); });
}

}  // namespace footfall::kernels::cpu
