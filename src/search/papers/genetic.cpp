// A binary-coded genetic algorithm: roulette selection, one-point crossover, bit flips.

#include <numeric>

#include "model/input.hpp"
#include "search/papers/landscape.hpp"

namespace jackdaw::search {
namespace {

constexpr double crossoverRate = 0.8;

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

/// One bit of a chromosome flips, on average.
void flipBits(Chromosome& child, const Landscape& landscape, unsigned length) {
    for (std::size_t i = 0; i < child.size(); ++i) {
        for (unsigned bit = 0; bit < landscape.bits[i]; ++bit) {
            child[i] ^= std::uint64_t{landscape.random.oneIn(std::max(length, 2U))} << bit;
        }
    }
}

} // namespace

void breedGenerations(const Landscape& landscape) {
    const std::vector<unsigned>& bits = landscape.bits;
    Random& random = landscape.random;
    const unsigned length = std::accumulate(bits.begin(), bits.end(), 0U);
    std::vector<Chromosome> parents(populationSize, Chromosome(bits.size()));
    for (Chromosome& parent : parents) {
        std::ranges::transform(bits, parent.begin(),
                               [&](unsigned count) { return random.next() & maskOf(count); });
    }
    std::vector<Chromosome> children = parents;
    std::vector<double> wheel(populationSize);
    Point point(bits.size());
    while (landscape.goesOn()) {
        std::ranges::transform(parents, wheel.begin(), [&](const Chromosome& parent) {
            std::ranges::transform(parent, bits, point.begin(), [](auto code, unsigned count) {
                return static_cast<double>(code) / static_cast<double>(maskOf(count));
            });
            return landscape.fitness(point);
        });
        std::partial_sum(wheel.begin(), wheel.end(), wheel.begin());
        for (Chromosome& child : children) {
            child = parents[spinRoulette(wheel, random)];
            if (random.unit() < crossoverRate) {
                const Chromosome& other = parents[spinRoulette(wheel, random)];
                takeTail(child, other, bits, random.below(length));
            }
            flipBits(child, landscape, length);
        }
        std::swap(parents, children);
    }
}

} // namespace jackdaw::search
