#include "pipeline/gen/open_goals.hpp"

#include <algorithm>
#include <bit>

#include <fmt/format.h>

namespace jackdaw::gen {
namespace {

/// As start-up code does, from `_sbss` to `_ebss`.
bool spansLinkerSymbols(const Program& program, const Function& function) {
    return std::ranges::count_if(function.uses.variables, [&](std::uint32_t index) {
               const Variable& variable = program.variables[index];
               return !variable.definition.empty() && variable.name.starts_with('_');
           }) > 1;
}

std::string closestValues(const Condition& condition, const search::Sighting& seen) {
    const auto number = [&](std::uint64_t bits) {
        return condition.probe == Probe::Float      ? fmt::format("{}", std::bit_cast<double>(bits))
               : condition.probe == Probe::Unsigned ? fmt::format("{}", bits)
               : condition.probe == Probe::Mask
                   ? fmt::format("{:#x}", bits)
                   : fmt::format("{}", static_cast<std::int64_t>(bits));
    };
    if (condition.probe == Probe::Switch) {
        return "reached, closest with " + number(seen.left);
    }
    if (condition.probe == Probe::Pointer || condition.probe == Probe::Flag ||
        condition.probe == Probe::Text) {
        return "reached, but it always went the other way";
    }
    return fmt::format("reached, closest with {} against {}", number(seen.left),
                       number(seen.right));
}

} // namespace

std::string whyOpen(const Unit& unit, const Generated& generated, const Goal& goal,
                    const std::vector<bool>& shown) {
    const Program& program = unit.program;
    const Function& function = program.functions[goal.function];
    if (goal.kind == GoalKind::Mcdc && program.decisions[goal.outcome].vectors.empty()) {
        return fmt::format("declined: its decision can go more than {} ways", maxTestVectors);
    }
    if (!shown[program.conditions[function.entry].firstEdge]) {
        const auto fault = std::ranges::find(generated.findings, goal.function,
                                             [](const Finding& any) { return any.input.target(); });
        return !function.skipped.empty() ? "no test can call it: " + function.skipped
               : fault != generated.findings.end()
                   ? fmt::format("every input that was tried fails, as with {} at line {}",
                                 nameOf(fault->fault.kind), fault->fault.line)
               : spansLinkerSymbols(program, function)
                   ? "it works on the memory between linker symbols, which only the target's own "
                     "link lays out"
                   : "no test calls its function";
    }
    const search::Sighting* best = nullptr;
    Feature nearest = 0;
    for (const std::vector<Feature>& way : goal.ways) {
        for (const Feature feature : way) {
            if (const auto rejected = generated.rejections.find(feature);
                !shown[feature] && rejected != generated.rejections.end()) {
                return "the search reached it, but that test failed its replay: " +
                       rejected->second;
            }
            const auto seen = generated.closest.find(feature);
            if (!shown[feature] && seen != generated.closest.end() &&
                seen->second.distance != unreached &&
                (best == nullptr || seen->second.distance < best->distance)) {
                best = &seen->second;
                nearest = feature;
            }
        }
    }
    if (best == nullptr) {
        return "not reached";
    }
    if (goal.kind == GoalKind::Mutation) {
        return best->distance == 0 ? "it changes a value, but no check saw a difference"
                                   : "reached, but it changed no value";
    }
    const Condition& condition = program.conditions[program.conditionOfEdge[nearest]];
    return (goal.kind == GoalKind::Mcdc ? condition.text + " was " : "") +
           closestValues(condition, *best);
}

} // namespace jackdaw::gen
