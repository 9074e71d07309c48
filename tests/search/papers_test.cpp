#include <gtest/gtest.h>

#include <cmath>

#include "model/basis_paths.hpp"
#include "search/papers/algorithms.hpp"
#include "search/papers/path_table.hpp"

namespace jackdaw::search {
namespace {

/// The median, over seeds, of how near a climb comes to the top of a hill in five dimensions.
double medianMiss(Algorithm algorithm) {
    std::vector<double> misses;
    for (std::uint64_t seed = 1; seed <= 9; ++seed) {
        Random random(seed);
        double least = 1;
        int iterations = 100;
        rowOf(algorithm).climb({std::vector<unsigned>(5, 12),
                                [&](const Point& point) {
                                    double squares = 0;
                                    for (const double value : point) {
                                        EXPECT_TRUE(value >= 0 && value <= 1);
                                        squares += (value - 0.3) * (value - 0.3);
                                    }
                                    least = std::min(least, std::sqrt(squares));
                                    return 0.01 / (squares + 1e-9);
                                },
                                [&] { return iterations-- > 0; }, random});
        misses.push_back(least);
    }
    std::ranges::sort(misses);
    return misses[misses.size() / 2];
}

TEST(PublishedAlgorithms, EachClimbsAHillBetterThanRandomSearch) {
    const double byChance = medianMiss(Algorithm::Random);
    for (const AlgorithmRow& row : algorithmTable) {
        EXPECT_EQ(&rowOf(row.algorithm), &row);
        if (row.climb != nullptr && row.algorithm != Algorithm::Random) {
            EXPECT_LT(medianMiss(row.algorithm), byChance / 2) << row.name;
        }
    }
}

/// By fraction-free elimination, which is exact for small matrices.
std::uint32_t exactRank(const std::vector<PathVector>& paths) {
    std::vector<std::vector<std::int64_t>> rows;
    rows.reserve(paths.size());
    for (const PathVector& path : paths) {
        rows.emplace_back(path.begin(), path.end());
    }
    std::uint32_t rank = 0;
    std::int64_t divisor = 1;
    for (std::size_t column = 0; column < paths[0].size(); ++column) {
        const auto pivot = std::find_if(rows.begin() + rank, rows.end(),
                                        [&](const auto& row) { return row[column] != 0; });
        if (pivot == rows.end()) {
            continue;
        }
        std::swap(*pivot, rows[rank]);
        const std::vector<std::int64_t>& top = rows[rank++];
        for (std::size_t i = rank; i < rows.size(); ++i) {
            const std::int64_t lead = rows[i][column];
            for (std::size_t j = 0; j < top.size(); ++j) {
                rows[i][j] = (rows[i][j] * top[column] - top[j] * lead) / divisor;
            }
        }
        divisor = top[column];
    }
    return rank;
}

TEST(PathBasis, AgreesWithExactElimination) {
    Random random(1);
    for (int round = 0; round < 300; ++round) {
        const std::uint32_t width = 1 + random.below(7);
        PathBasis basis(width);
        std::vector<PathVector> paths;
        for (int count = 0; count < 10; ++count) {
            PathVector path(width);
            std::ranges::generate(path, [&] { return random.oneIn(3) ? random.below(4) : 0; });
            paths.push_back(path);
            const bool rises = exactRank(paths) > basis.rank();
            ASSERT_EQ(basis.isRaisedBy(path), rises);
            ASSERT_EQ(basis.add(path), rises);
        }
    }
}

TEST(PathTable, RatesARunByThePrefixThatItSharesWithAnUncoveredPath) {
    Program program;
    for (const std::uint32_t firstEdge : {0U, 2U}) {
        program.conditions.push_back(
            {.probe = Probe::Signed, .relation = Relation::Equal, .firstEdge = firstEdge});
    }
    // if (a == 0) return; if (b == 100) ...
    const auto routeFor = [](std::uint64_t b) {
        return Route{{0, 0, 5, 0}, {1, b == 100 ? 3U : 2U, b, 100}};
    };
    const Route early = {{0, 1, 0, 0}};
    PathTable table(program);
    table.store(routeFor(0));
    table.cover(early);

    ASSERT_EQ(table.size(), 2);
    EXPECT_TRUE(table.isCovered(0));
    EXPECT_FALSE(table.isCovered(1));
    EXPECT_LT(table.similarity(early, none), 0.5);
    EXPECT_GT(table.similarity(routeFor(0), none), 0.5);
    EXPECT_GT(table.similarity(routeFor(99), none), table.similarity(routeFor(0), none));

    table.cover(routeFor(100));
    EXPECT_EQ(table.similarity(routeFor(99), none), 0);
}

} // namespace
} // namespace jackdaw::search
