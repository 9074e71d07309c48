#include "mining/test_items.hpp"

#include <algorithm>
#include <map>
#include <set>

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

std::vector<TestItem> testItemsFromSets(const EventLog& log, std::size_t count) {
    const std::vector<Variant> variants = variantsOf(log.uses, Equality::Items);
    std::vector<TestItem> items;
    mineItemsets(log.uses, {.closed = true, .top = count})
        .forEach([&](std::span<const Step> set, double support) {
            std::map<std::vector<ItemId>, std::size_t> orders;
            for (const auto [use, uses] : variants) {
                std::vector<ItemId> order;
                for (const Step& step : log.uses[use]) {
                    if (std::ranges::count(set, step.item, &Step::item) != 0) {
                        order.push_back(step.item);
                    }
                }
                if (std::set(order.begin(), order.end()).size() == set.size()) {
                    orders[order] += uses;
                }
            }
            const auto usual =
                std::ranges::max_element(orders, {}, [](const auto& any) { return any.second; });
            items.push_back({usual->first, support});
        });
    return items;
}

} // namespace jackdaw::mining
