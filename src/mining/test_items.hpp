#pragma once

#include <cstddef>
#include <vector>

#include "mining/event_log.hpp"

namespace jackdaw::mining {

/// Operations that often follow one another in the field, perhaps with others between them.
struct TestItem {
    std::vector<ItemId> operations; ///< They index the log's, which have the observed ranges.
    double support = 0;             ///< The expected number of uses that hold the sequence.
};

/// The `count` closed sequences with the highest support, by falling support. Where uses are so
/// long that closed sequences explode, the best of all sequences.
[[nodiscard]] std::vector<TestItem> testItems(const EventLog& log, std::size_t count);

/// The `count` closed itemsets with the highest expected support. Each has its operations in the
/// order, and with the repeats, that most of its uses have.
[[nodiscard]] std::vector<TestItem> testItemsFromSets(const EventLog& log, std::size_t count);

} // namespace jackdaw::mining
