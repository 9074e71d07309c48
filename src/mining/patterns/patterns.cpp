#include "mining/patterns/patterns.hpp"

#include <algorithm>

namespace jackdaw::mining {

std::vector<Step> Patterns::stepsTo(LinkId last) const {
    std::vector<Step> steps;
    for (LinkId id = last; id != root; id = links[id].parent) {
        steps.push_back({links[id].item, links[id].join == Join::Simultaneous});
    }
    std::ranges::reverse(steps);
    return steps;
}

void Patterns::forEach(const std::function<void(std::span<const Step>, double)>& visit) const {
    std::vector<Family> ranked = families;
    std::ranges::stable_sort(ranked, std::greater(), &Family::support);
    std::size_t left = count;
    std::vector<Step> steps;
    std::vector<ItemId> optional;
    for (const Family& family : ranked) {
        steps.clear();
        optional.clear();
        for (LinkId id = family.last; id != root; id = links[id].parent) {
            if (links[id].join == Join::Optional) {
                optional.push_back(links[id].item);
            } else {
                steps.push_back({links[id].item, links[id].join == Join::Simultaneous});
            }
        }
        std::ranges::reverse(steps);
        const std::size_t fixed = steps.size();
        // No count reaches 2^63, so further items would never be chosen.
        optional.resize(std::min<std::size_t>(optional.size(), 63));
        for (std::uint64_t choice = fixed == 0 ? 1 : 0; choice >> optional.size() == 0; ++choice) {
            if (left-- == 0) {
                return;
            }
            steps.resize(fixed);
            for (std::size_t i = 0; i < optional.size(); ++i) {
                if ((choice >> i & 1U) != 0) {
                    steps.push_back({optional[i]});
                }
            }
            visit(steps, family.support);
        }
    }
}

} // namespace jackdaw::mining
