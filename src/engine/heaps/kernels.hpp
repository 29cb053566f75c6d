// The kernels that play from heaps alone, and so go where whole positions are too many to list.
#pragma once

#include <memory>

#include "engine/simulate/game_kernel.hpp"

namespace nimsweep {

// The match is one that HeapJudge suits.
std::unique_ptr<GameKernel> make_heap_kernel(const Match& match, const Playbooks& playbooks,
                                             Size largest_size, const Target& target);

// An upper bound, known before the kernel is made. Both throw InputError for too large a heap.
double heap_kernel_bytes(const Match& match, Size largest_size);

}  // namespace nimsweep
