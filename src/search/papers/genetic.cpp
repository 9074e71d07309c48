// A binary-coded genetic algorithm: roulette selection, one-point crossover, bit flips.

#include <cmath>
#include <numeric>

#include "model/input.hpp"
#include "search/papers/landscape.hpp"

namespace jackdaw::search {
namespace {

struct BreedingRates {
    double crossover;
    double flips; ///< The bits of a chromosome that flip, on average.
};

/// Gives the rates for a parent's merit: 0 up to its generation's mean fitness, and 1 for the best.
using RateRule = BreedingRates (*)(double merit);

/// The code of each variable.
using Chromosome = std::vector<std::uint64_t>;

/// `wheel` holds the running sums of fitness.
std::size_t spinRoulette(const std::vector<double>& wheel, Random& random) {
    const auto slot = std::ranges::upper_bound(wheel, random.unit() * wheel.back());
    return slot != wheel.end() ? static_cast<std::size_t>(slot - wheel.begin())
                               : random.below(wheel.size());
}

/// The bits from `cut` on become those of `other`.
void takeTail(Chromosome& child, const Chromosome& other, const std::vector<unsigned>& bits,
              unsigned cut) {
    for (std::size_t i = 0; i < bits.size(); ++i) {
        const unsigned kept = std::min(cut, bits[i]);
        child[i] ^= (child[i] ^ other[i]) & maskOf(bits[i] - kept);
        cut -= kept;
    }
}

void flipBits(Chromosome& child, const Landscape& landscape, unsigned odds) {
    for (std::size_t i = 0; i < child.size(); ++i) {
        for (unsigned bit = 0; bit < landscape.bits[i]; ++bit) {
            child[i] ^= std::uint64_t{landscape.random.oneIn(std::max(odds, 2U))} << bit;
        }
    }
}

void breed(const Landscape& landscape, RateRule ratesFor) {
    const std::vector<unsigned>& bits = landscape.bits;
    Random& random = landscape.random;
    const unsigned length = std::accumulate(bits.begin(), bits.end(), 0U);
    std::vector<Chromosome> parents(populationSize, Chromosome(bits.size()));
    for (Chromosome& parent : parents) {
        std::ranges::transform(bits, parent.begin(),
                               [&](unsigned count) { return random.next() & maskOf(count); });
    }
    std::vector<Chromosome> children = parents;
    std::vector<double> fitness(populationSize);
    std::vector<double> wheel(populationSize);
    Point point(bits.size());
    while (landscape.goesOn()) {
        std::ranges::transform(parents, fitness.begin(), [&](const Chromosome& parent) {
            std::ranges::transform(parent, bits, point.begin(), [](auto code, unsigned count) {
                return static_cast<double>(code) / static_cast<double>(maskOf(count));
            });
            return landscape.fitness(point);
        });
        std::partial_sum(fitness.begin(), fitness.end(), wheel.begin());
        const double mean = wheel.back() / populationSize;
        // Equal values may differ from their mean by rounding.
        const double lead = std::ranges::max(fitness) - mean * (1 + 1e-9);
        for (Chromosome& child : children) {
            const std::size_t parent = spinRoulette(wheel, random);
            const BreedingRates rates =
                ratesFor(lead > 0 ? std::clamp((fitness[parent] - mean) / lead, 0.0, 1.0) : 0);
            child = parents[parent];
            if (random.unit() < rates.crossover) {
                const Chromosome& other = parents[spinRoulette(wheel, random)];
                takeTail(child, other, bits, random.below(length));
            }
            flipBits(child, landscape, static_cast<unsigned>(length / rates.flips));
        }
        std::swap(parents, children);
    }
}

} // namespace

void breedGenerations(const Landscape& landscape) {
    breed(landscape, [](double /*merit*/) { return BreedingRates{0.8, 1}; });
}

/// The fit are spared and the others stirred up, as is a whole generation that has become alike.
void breedAdaptively(const Landscape& landscape) {
    breed(landscape, [](double merit) {
        return BreedingRates{std::lerp(0.9, 0.6, merit), std::lerp(2.0, 0.5, merit)};
    });
}

} // namespace jackdaw::search
