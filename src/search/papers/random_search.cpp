#include "search/papers/landscape.hpp"

namespace jackdaw::search {

void sampleAtRandom(const Landscape& landscape) {
    while (landscape.goesOn()) {
        for (std::size_t i = 0; i < populationSize; ++i) {
            landscape.fitness(landscape.randomPoint());
        }
    }
}

} // namespace jackdaw::search
