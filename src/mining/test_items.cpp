#include "mining/test_items.hpp"

#include "mining/patterns/patterns.hpp"

namespace jackdaw::mining {

std::vector<TestItem> testItems(const EventLog& log, std::size_t count) {
    Patterns patterns;
    try {
        patterns =
            count == 0 ? Patterns() : mineSequences(log.uses, {.closed = true, .top = count});
    } catch (const TooManyPatterns&) {
        patterns = mineSequences(log.uses, {.top = count});
    }
    std::vector<TestItem> items;
    patterns.forEach([&](std::span<const Step> steps, double support) {
        TestItem& item = items.emplace_back(TestItem{{}, support});
        for (const Step& step : steps) {
            item.operations.push_back(step.item);
        }
    });
    return items;
}

} // namespace jackdaw::mining
