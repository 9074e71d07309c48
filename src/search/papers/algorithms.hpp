#pragma once

#include <array>
#include <string_view>

#include "search/papers/landscape.hpp"
#include "search/task.hpp"

namespace jackdaw::search {

struct AlgorithmRow {
    std::string_view name; ///< As the command line spells it.
    Algorithm algorithm;
    void (*climb)(const Landscape&); ///< Null for the search that is Jackdaw's own.
    bool seeksAllPaths = false;      ///< In one run. The others seek one path in each.
};

/// In the order of `Algorithm`.
inline constexpr std::array<AlgorithmRow, 9> algorithmTable = {{
    {"auto", Algorithm::Auto, nullptr},
    {"lsga", Algorithm::Lsga, breedGenerations, true},
    {"ga", Algorithm::Ga, breedGenerations},
    {"icsa", Algorithm::Icsa, flyImprovedCrows},
    {"csa", Algorithm::Csa, flyCrows},
    {"pso", Algorithm::Pso, flyParticles},
    {"aco", Algorithm::Aco, sendAnts},
    {"random", Algorithm::Random, sampleAtRandom},
    {"aga", Algorithm::Aga, breedAdaptively},
}};

[[nodiscard]] constexpr const AlgorithmRow& rowOf(Algorithm algorithm) {
    return algorithmTable[static_cast<std::size_t>(algorithm)];
}

class Explorer;
class PathLog;

/// Runs the task's algorithm until the explorer is done: for the paths that `paths` lacks, or
/// without it for the wanted features.
void runAlgorithm(Explorer& explorer, PathLog* paths = nullptr);

} // namespace jackdaw::search
