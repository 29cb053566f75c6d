// A table from positions to labels, compact enough for hundreds of millions of them.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "games/ruleset.hpp"

namespace nimsweep {

using Label = std::uint32_t;

class PositionIndex {
public:
    // Where a position is kept. It stays valid as the table grows.
    using Entry = std::uint32_t;

    static constexpr Label kUnlabelled = ~Label{0};

    // For a game from the starts up to `largest`, after use_box().
    static double bytes_needed(const Ruleset& game, Position largest);

    // Positions are hashed, but those in the box of sizes up to `largest` can be found by
    // arithmetic, which is several times faster. Call this before any look-up, or not at all. It
    // does nothing if the box is larger than the game.
    void use_box(const Ruleset& game, Position largest);

    // Positions are looked up in batches, so that their waits for memory overlap. flush() appends
    // the entries of those queued, and adds any that is new, unlabelled.
    void queue(Position position);
    void flush(std::vector<Entry>& entries);

    Entry entry_of(Position position);  // A batch of one.

    std::vector<Size> position(Entry entry) const;
    Label label(Entry entry) const { return static_cast<Label>(records_[entry]); }
    void set_label(Entry entry, Label label) {
        records_[entry] = records_[entry] >> 32 << 32 | label;
    }

private:
    using Record = std::span<const std::uint64_t>;

    struct Slot {
        std::uint32_t hash = 0;
        Entry entry = 0;  // 0 in an empty slot.
    };
    struct Queued {
        std::uint32_t hash;  // Or the entry of a position in the box, which has no words.
        std::uint32_t words;
    };

    Entry entry_in_box(Position position) const;  // 0 outside it.
    Slot& first_slot(std::uint32_t hash);         // The first that is empty or has this hash.
    Entry find_or_add(Record record, std::uint32_t hash);
    void grow();

    std::vector<Size> box_;  // Its largest position.
    Entry last_in_box_ = 0;

    // First come the box's labels, a word each. Every other record is a label in half a word, then
    // the position's length and numbers at seven bits a byte, and zeros to fill the last word.
    std::vector<std::uint64_t> records_{0};
    std::vector<Slot> slots_ = std::vector<Slot>(64);
    std::size_t count_ = 0;

    std::vector<Queued> queued_;
    std::vector<std::uint64_t> queued_records_;
    std::size_t queued_words_ = 0;
};

}  // namespace nimsweep
