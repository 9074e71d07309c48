// The satellite experiment of Zhao, Li and Zhang, and a comparison of the samplers.

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include <fmt/format.h>

#include "usage/read/read_model.hpp"
#include "usage/suite.hpp"
#include "usage/tally.hpp"

namespace jackdaw::usage {
namespace {

constexpr unsigned seeds = 200;

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

/// The mean and its standard error.
std::string meanText(const std::vector<double>& values) {
    const auto count = static_cast<double>(values.size());
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
    const double squares = std::inner_product(values.begin(), values.end(), values.begin(), 0.0);
    return fmt::format("{:.4f} ± {:.4f}", mean,
                       std::sqrt(std::max(squares / count - mean * mean, 0.0) / (count - 1)));
}

std::string lettersOf(const Model& chain, std::span<const ArcId> test) {
    std::string letters = chain.states[chain.source].name;
    for (const ArcId arc : test.first(test.size() - 1)) {
        letters += chain.states[chain.arcs[arc].to].name.back();
    }
    return letters;
}

double shareWithTwoRepeats(const UsageModel& model, const SuiteOptions& options) {
    const Suite suite = generate(model, options);
    double found = 0;
    for (std::size_t test = 0; test < suite.sampled; ++test) {
        const std::string letters = lettersOf(model.chain(), suite.tests[test]);
        found += letters.find("JF") != letters.rfind("JF") ? 1 : 0;
    }
    return found / static_cast<double>(suite.sampled);
}

void compareSamplers(const UsageModel& model) {
    constexpr unsigned rateSeeds = 2000;
    fmt::print("| Sampler | Median tests | Rate from 100 tests | Rate at the threshold "
               "|\n|---|---|---|---|\n");
    for (const Sampler sampler :
         {Sampler::Random, Sampler::Balanced, Sampler::Quota, Sampler::Cover}) {
        std::vector<double> sizes;
        std::vector<double> fixed;
        std::vector<double> stopped;
        for (std::uint64_t seed = 1; seed <= rateSeeds; ++seed) {
            if (seed <= seeds) {
                sizes.push_back(static_cast<double>(
                    generate(model, {.sampler = sampler, .seed = seed}).tests.size()));
            }
            fixed.push_back(
                shareWithTwoRepeats(model, {.sampler = sampler, .count = 100, .seed = seed}));
            stopped.push_back(shareWithTwoRepeats(model, {.sampler = sampler, .seed = seed}));
        }
        fmt::print("| `{}` | {} | {} | {} |\n", nameOf(sampler), median(sizes), meanText(fixed),
                   meanText(stopped));
    }
}

/// The median number of random tests, and the shares of suites with every arc and with all of the
/// paper's five paths.
std::string stopAt(const UsageModel& model, double (Tally::*distance)(), double threshold) {
    const std::set<std::string> paths{"qBA", "qBCDEFGHJKL", "qBCDEFGHJFGHJKL", "qBCDEFGHJFGIJKL",
                                      "qBCGA"};
    std::vector<double> sizes;
    double allArcs = 0;
    double allPaths = 0;
    for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
        Walker walker(model.chain(), Sampler::Random, seed);
        Tally tally(model, 0);
        Tests tests;
        std::set<std::string> missing = paths;
        while ((tally.*distance)() >= threshold) {
            walker.walk(tests.arcs);
            const auto test = tests.close();
            tally.add(test);
            missing.erase(lettersOf(model.chain(), test));
        }
        sizes.push_back(static_cast<double>(tests.size()));
        allArcs += tally.untakenArcs() == 0 ? 1 : 0;
        allPaths += missing.empty() ? 1 : 0;
    }
    return fmt::format("{} | {:.0f}% | {:.0f}%", median(sizes), 100 * allArcs / seeds,
                       100 * allPaths / seeds);
}

void compareOrders(const UsageModel& first, const UsageModel& second) {
    fmt::print("\n| Criterion | Order 1: tests | all arcs | all paths | Order 2: tests | all arcs "
               "| all paths |\n"
               "|---|---|---|---|---|---|---|\n");
    const auto printRows = [&](std::string_view name, double (Tally::*distance)(),
                               std::initializer_list<double> thresholds) {
        for (const double threshold : thresholds) {
            fmt::print("| {} < {} | {} | {} |\n", name, threshold,
                       stopAt(first, distance, threshold), stopAt(second, distance, threshold));
        }
    };
    printRows("Discriminant", &Tally::discriminant, {0.05, 0.01, 0.005, 0.001, 0.0005});
    printRows("Euclidean distance", &Tally::euclideanDistance, {0.5, 0.2, 0.1, 0.05, 0.02});
}

} // namespace
} // namespace jackdaw::usage

int main() {
    using namespace jackdaw::usage;
    const UsageModel first(readModel(DATA_FOLDER "/scs.csv"));
    const UsageModel second(readModel(DATA_FOLDER "/paper_tests.csv", {.order = 2}));
    compareSamplers(first);
    compareOrders(first, second);
}
