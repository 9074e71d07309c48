#include "usage/model.hpp"

#include <algorithm>
#include <numeric>

namespace jackdaw::usage {

void Model::indexArcs() {
    firstArc.assign(states.size() + 1, 0);
    for (const Arc& arc : arcs) {
        ++firstArc[arc.from + 1];
    }
    std::partial_sum(firstArc.begin(), firstArc.end(), firstArc.begin());
    if (std::ranges::is_sorted(arcs, {}, &Arc::from)) {
        return;
    }
    std::vector<ArcId> next = firstArc;
    std::vector<Arc> sorted(arcs.size());
    for (Arc& arc : arcs) {
        const ArcId place = next[arc.from]++;
        sorted[place] = std::move(arc);
    }
    arcs = std::move(sorted);
}

} // namespace jackdaw::usage
