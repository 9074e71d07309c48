// Askarzadeh's crow search.

#include "search/papers/flock.hpp"

namespace jackdaw::search {

void flyCrows(const Landscape& landscape) {
    constexpr double awareness = 0.1;
    constexpr double flightLength = 2;
    flyFlock(landscape, [&](Point& position, const Point& hidingPlace, double /*largest*/) {
        if (landscape.random.unit() >= awareness) {
            flyTowards(position, hidingPlace, flightLength * landscape.random.unit());
        } else {
            position = landscape.randomPoint();
        }
    });
}

} // namespace jackdaw::search
