#include "tables/walk.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "games/graph.hpp"

namespace nimsweep {
namespace {

constexpr Label kOnPath = PositionIndex::kUnlabelled - 1;
constexpr std::size_t kBatch = 128;

}  // namespace

Walk::Walk(const Ruleset& ruleset, MovesOf moves_of, Visit visit)
    : ruleset_(ruleset), moves_of_(std::move(moves_of)), visit_(std::move(visit)) {}

// A path is long only where all moves are small, and it then holds a few for each stick. In a
// graph, it may hold them all.
double Walk::bytes_needed(const Ruleset& ruleset, Position largest) {
    const Extent extent = ruleset.extent(largest);
    double sticks = 0;
    for (const Size size : largest) sticks += static_cast<double>(size);
    const double few = std::min(64.0, extent.moves / extent.positions);
    const double moves = is_graph(ruleset) ? extent.moves : std::min(extent.moves, sticks * few);
    return PositionIndex::bytes_needed(ruleset, largest) +
           moves * (sizeof(Move) + sizeof(Entry) + sizeof(std::size_t) + sizeof(Frame));
}

Label Walk::label_of(Position position) {
    const Entry root = index_.entry_of(position);
    for (enter(root); !path_.empty();) {
        if (path_.back().waiting == 0) {
            leave();
            continue;
        }
        --path_.back().waiting;
        const Entry next = afters_[waiting_.back()];
        waiting_.pop_back();
        enter(next);
    }
    return index_.label(root);
}

void Walk::enter(Entry entry) {
    if (index_.label(entry) == kOnPath) throw std::logic_error("the game's moves form a cycle");
    if (index_.label(entry) != PositionIndex::kUnlabelled) return;
    index_.set_label(entry, kOnPath);

    const std::vector<Size> position = index_.position(entry);
    const std::vector<Move> moves = moves_of_(position);
    for (std::size_t i = 0; i < moves.size(); ++i) {
        after_ = position;
        ruleset_.apply(moves[i], after_);
        index_.queue(after_);
        if (i % kBatch == kBatch - 1) index_.flush(afters_);
    }
    index_.flush(afters_);
    const std::size_t first_move = moves_.size();
    moves_.insert(moves_.end(), moves.begin(), moves.end());

    const std::size_t first_waiting = waiting_.size();
    for (std::size_t move = first_move; move < moves_.size(); ++move) {
        if (index_.label(afters_[move]) >= kOnPath) waiting_.push_back(move);
    }
    // The largest move is followed first. It leads nearest to the end, which keeps the path short.
    const std::span waiting = std::span(waiting_).subspan(first_waiting);
    std::ranges::sort(waiting, {}, [this](std::size_t move) { return moves_[move].amount; });
    path_.push_back({entry, static_cast<std::uint32_t>(moves.size()),
                     static_cast<std::uint32_t>(waiting.size())});
}

void Walk::leave() {
    const Frame frame = path_.back();
    labels_.resize(frame.moves);
    std::ranges::transform(std::span(afters_).last(frame.moves), labels_.begin(),
                           [this](Entry after) { return index_.label(after); });
    index_.set_label(frame.entry, visit_(index_.position(frame.entry),
                                         std::span(moves_).last(frame.moves), labels_));
    moves_.resize(moves_.size() - frame.moves);
    afters_.resize(moves_.size());
    path_.pop_back();
}

}  // namespace nimsweep
