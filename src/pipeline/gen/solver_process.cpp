#include "pipeline/gen/solver_process.hpp"

#include <sys/time.h>

#include <utility>

#include "support/wire.hpp"
#include "system/files.hpp"
#include "system/process.hpp"

namespace jackdaw::gen {
namespace {

using solver::Solution;

template <class Value> struct Keyed {
    std::uint32_t key = 0;
    Value value;
};

/// A Solution without maps, which the wire format lacks.
struct FlatSolution {
    std::vector<Input> inputs;
    std::vector<Keyed<solver::Proof>> proofs;
    std::vector<Keyed<std::string>> remarks;
    std::vector<Keyed<std::vector<std::string>>> influences;
    std::vector<std::vector<std::uint32_t>> preceding;
    std::string shortfall;
};

template <class Value> std::vector<Keyed<Value>> listOf(const std::map<std::uint32_t, Value>& map) {
    std::vector<Keyed<Value>> list;
    list.reserve(map.size());
    for (const auto& [key, value] : map) {
        list.push_back({key, value});
    }
    return list;
}

template <class Value> std::map<std::uint32_t, Value> mapOf(const std::vector<Keyed<Value>>& list) {
    std::map<std::uint32_t, Value> map;
    for (const auto& [key, value] : list) {
        map[key] = value;
    }
    return map;
}

void saveSolution(const fs::path& file, const Solution& solution) {
    writeFile(file, wire::encode(FlatSolution{solution.inputs, listOf(solution.proofs),
                                              listOf(solution.remarks), listOf(solution.influences),
                                              solution.preceding, solution.shortfall}));
}

Solution loadSolution(const fs::path& file) {
    auto flat = wire::decode<FlatSolution>(readFile(file));
    return {std::move(flat.inputs), mapOf(flat.proofs),        mapOf(flat.remarks),
            mapOf(flat.influences), std::move(flat.preceding), std::move(flat.shortfall)};
}

/// Ends this process when it has taken several times the CPU time that `work` should need.
void allowCpuFor(std::uint64_t work) {
    constexpr std::uint64_t leastWorkInASecond = 700'000;
    const itimerval timer{
        .it_value = {.tv_sec = static_cast<time_t>(3 + work / leastWorkInASecond)}};
    setitimer(ITIMER_PROF, &timer, nullptr);
}

} // namespace

Solution solveApart(solver::Limits limits, const std::function<Solution(solver::Limits)>& solve) {
    const TemporaryDirectory folder;
    const fs::path file = folder.path() / "solution";
    limits.beforeStep = [&, saved = std::size_t{0}](const Solution& sofar,
                                                    std::uint64_t work) mutable {
        const std::size_t size = 1 + sofar.inputs.size() + sofar.proofs.size();
        if (std::exchange(saved, size) != size) {
            saveSolution(file, sofar);
        }
        allowCpuFor(work);
    };
    // Only for a process that sleeps for ever. No load makes one that works take so long.
    constexpr double longestSeconds = 4 * 3600;
    const CommandResult result =
        Process([&] {
            saveSolution(file, solve(limits));
        }).wait(limits.seconds > 0 ? limits.seconds + 0.05 : longestSeconds);
    Solution solution = fs::exists(file) ? loadSolution(file) : Solution{};
    if (result.status != 0) {
        solution.shortfall = result.timedOut ? solver::outOfBudget
                                             : "gave up, since Z3 stalled or failed on this file";
    }
    return solution;
}

} // namespace jackdaw::gen
