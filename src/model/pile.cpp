#include "model/pile.hpp"

#include <utility>

namespace nimsweep {
namespace {

constexpr Size kLargestTable = Size{1} << 16;

}  // namespace

Pile::Pile(MoveSet moves, Size largest_size, Values kind)
    : moves_(std::move(moves)),
      sequence_(moves_, largest_size, kind),
      columns_(sequence_.largest_value() + 2) {
    MoveMask legal = 0;
    for (const int amount : moves_.amounts()) {
        legal_.resize(static_cast<std::size_t>(amount), legal);
        legal = legal << 1 | 1;
    }
    legal_.push_back(legal);

    if (sequence_.classes() * columns_ > kLargestTable) return;
    for (Size size_class = 0; size_class < sequence_.classes(); ++size_class) {
        for (int value = 0; value < columns_; ++value) reaching_.push_back(scan(size_class, value));
    }
}

MoveMask Pile::scan(Size size_class, int value) const {
    MoveMask found = 0;
    MoveMask bit = 1;
    for (const int amount : moves_.amounts()) {
        if (amount > size_class) break;
        found |= sequence_.value(size_class - amount) == value ? bit : 0;
        bit <<= 1;
    }
    return found;
}

}  // namespace nimsweep
