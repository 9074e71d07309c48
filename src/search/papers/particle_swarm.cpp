// Particle swarm optimisation, with Clerc's constriction and one best place for the whole swarm.

#include "search/papers/landscape.hpp"

namespace jackdaw::search {

void flyParticles(const Landscape& landscape) {
    constexpr double inertia = 0.7298;
    constexpr double pull = 1.4962;
    std::vector<Sample> bests = randomPopulation(landscape);
    std::vector<Sample> particles = bests;
    std::vector<Point> velocities(populationSize, Point(landscape.bits.size()));
    while (landscape.goesOn()) {
        const Point leader = std::ranges::max_element(bests, {}, &Sample::fitness)->point;
        for (std::size_t i = 0; i < particles.size(); ++i) {
            auto& [position, fitness] = particles[i];
            for (std::size_t axis = 0; axis < position.size(); ++axis) {
                double& velocity = velocities[i][axis];
                velocity *= inertia;
                velocity +=
                    pull * landscape.random.unit() * (bests[i].point[axis] - position[axis]);
                velocity += pull * landscape.random.unit() * (leader[axis] - position[axis]);
                position[axis] += velocity;
            }
            fitness = rate(landscape, position);
            if (fitness > bests[i].fitness) {
                bests[i] = particles[i];
            }
        }
    }
}

} // namespace jackdaw::search
