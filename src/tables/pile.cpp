#include "tables/pile.hpp"

#include <bit>
#include <utility>

namespace nimsweep {
namespace {

constexpr Size kLargestTable = Size{1} << 16;

}  // namespace

Pile::Pile(MoveSet moves, const GrundySequence& sequence)
    : moves_(std::move(moves)),
      options_(moves_.amounts().size()),
      largest_(moves_.largest()),
      sequence_(sequence),
      columns_(Size{std::bit_ceil(static_cast<unsigned>(sequence_.largest_value()) + 1)} + 1) {
    std::ranges::copy(moves_.amounts(), amounts_.begin());
    Subset legal;
    for (std::size_t bit = 0; bit < options_; ++bit) {
        legal_.resize(amounts_[bit], legal);
        legal.add(bit, amounts_[bit]);
    }
    legal_.push_back(legal);

    if (sequence_.classes() * columns_ > kLargestTable) return;
    for (Size size_class = 0; size_class < sequence_.classes(); ++size_class) {
        for (int change = 0; change < columns_; ++change)
            winning_.push_back(scan(size_class, change));
    }
}

Subset Pile::scan(Size size_class, int change) const {
    const int value = change ^ sequence_.class_value(size_class);
    Subset found;
    for (std::size_t bit = 0; bit < options_ && amounts_[bit] <= size_class; ++bit) {
        if (sequence_.class_value(size_class - amounts_[bit]) == value) {
            found.add(bit, amounts_[bit]);
        }
    }
    return found;
}

}  // namespace nimsweep
