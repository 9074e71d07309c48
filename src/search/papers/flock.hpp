#pragma once

#include "search/papers/landscape.hpp"

namespace jackdaw::search {

/// What both crow searches share. `move(position, hidingPlace, largest)` moves a crow, given the
/// memory of the crow that it follows and the largest fitness of the last iteration.
template <class Move> void flyFlock(const Landscape& landscape, Move move) {
    std::vector<Sample> memories = randomPopulation(landscape);
    std::vector<Sample> crows = memories;
    while (landscape.goesOn()) {
        const double largest = std::ranges::max_element(crows, {}, &Sample::fitness)->fitness;
        for (std::size_t i = 0; i < crows.size(); ++i) {
            move(crows[i].point, landscape.random.pick(memories).point, largest);
            crows[i].fitness = rate(landscape, crows[i].point);
            if (crows[i].fitness > memories[i].fitness) {
                memories[i] = crows[i];
            }
        }
    }
}

/// Goes `share` of the way to `goal`.
inline void flyTowards(Point& position, const Point& goal, double share) {
    for (std::size_t i = 0; i < position.size(); ++i) {
        position[i] += share * (goal[i] - position[i]);
    }
}

} // namespace jackdaw::search
