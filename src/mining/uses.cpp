#include "mining/uses.hpp"

#include <algorithm>
#include <unordered_map>

namespace jackdaw::mining {

std::vector<Variant> variantsOf(const Uses& uses, Equality equality) {
    const bool exact = equality == Equality::ItemsAndProbabilities;
    const auto hash = [&](std::size_t use) {
        std::size_t state = 0;
        for (const Step& step : uses[use]) {
            const auto weight = exact ? static_cast<std::size_t>(step.probability * 0x1p52) : 0;
            state = (state + step.item + weight + 1) * 0x9E3779B97F4A7C15ULL;
        }
        return state;
    };
    const auto equal = [&](std::size_t left, std::size_t right) {
        return std::ranges::equal(uses[left], uses[right], [&](const Step& a, const Step& b) {
            return exact ? a == b : a.item == b.item && a.simultaneous == b.simultaneous;
        });
    };
    std::unordered_map<std::size_t, std::size_t, decltype(hash), decltype(equal)> known(0, hash,
                                                                                        equal);
    std::vector<Variant> variants;
    for (std::size_t use = 0; use < uses.size(); ++use) {
        const auto [entry, isNew] = known.try_emplace(use, variants.size());
        if (isNew) {
            variants.push_back({use, 0});
        }
        ++variants[entry->second].count;
    }
    return variants;
}

} // namespace jackdaw::mining
