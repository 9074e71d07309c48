// Li's improved crow search: Cauchy steps, and an awareness that follows the largest error.

#include <cmath>
#include <numbers>

#include "search/papers/flock.hpp"

namespace jackdaw::search {

void flyImprovedCrows(const Landscape& landscape) {
    constexpr double mostAwareness = 0.9;
    constexpr double scale = 0.01; // Of each variable's range.
    Random& random = landscape.random;
    const auto cauchy = [&] { return std::tan(std::numbers::pi * (random.unit() - 0.5)); };
    flyFlock(landscape, [&](Point& position, const Point& hidingPlace, double largest) {
        if (random.unit() >= std::min(largest / (1 + largest), mostAwareness)) {
            const double share = random.unit();
            flyTowards(position, hidingPlace, share * cauchy());
        } else {
            for (double& value : position) {
                value += scale * cauchy();
            }
        }
    });
}

} // namespace jackdaw::search
