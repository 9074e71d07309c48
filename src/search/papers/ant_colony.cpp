// Ant colony optimisation for continuous domains, after Socha and Dorigo: the pheromone is an
// archive of the best places, and an ant samples a Gaussian around one of them.

#include <cmath>
#include <numbers>

#include "search/papers/landscape.hpp"

namespace jackdaw::search {
namespace {

double gaussianDraw(Random& random) {
    const double radius = std::sqrt(-2 * std::log(1 - random.unit()));
    return radius * std::cos(2 * std::numbers::pi * random.unit());
}

Point antNear(const std::vector<Sample>& trail, Random& random) {
    constexpr double locality = 0.2;
    constexpr double evaporation = 0.85;
    const auto size = static_cast<double>(trail.size());
    const double rank = std::min(std::abs(gaussianDraw(random)) * locality * size, size - 1);
    Point ant = trail[static_cast<std::size_t>(rank)].point;
    for (std::size_t axis = 0; axis < ant.size(); ++axis) {
        double spread = 0;
        for (const Sample& other : trail) {
            spread += std::abs(other.point[axis] - ant[axis]);
        }
        ant[axis] += gaussianDraw(random) * evaporation * spread / (size - 1);
    }
    return ant;
}

} // namespace

void sendAnts(const Landscape& landscape) {
    std::vector<Sample> trail = randomPopulation(landscape);
    std::vector<Sample> ants;
    while (landscape.goesOn()) {
        trail.insert(trail.end(), ants.begin(), ants.end());
        std::ranges::stable_sort(trail, std::greater{}, &Sample::fitness);
        trail.resize(populationSize);
        ants.resize(populationSize);
        for (auto& [point, fitness] : ants) {
            point = antNear(trail, landscape.random);
            fitness = rate(landscape, point);
        }
    }
}

} // namespace jackdaw::search
