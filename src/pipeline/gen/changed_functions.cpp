#include "pipeline/gen/changed_functions.hpp"

#include "system/git_diff.hpp"

namespace jackdaw::gen {

ChangedCode::ChangedCode(std::vector<UnitRun>& runs, const std::string& revision) {
    for (const UnitRun& run : runs) {
        lines_[run.source.path] =
            linesChangedSince(run.source.path, revision, Deletions::MarkTheLineBefore);
    }
    std::erase_if(runs, [&](const UnitRun& run) { return lines_[run.source.path].empty(); });
}

void ChangedCode::narrow(Unit& unit) const {
    const std::set<unsigned>& lines = lines_.at(unit.source.path);
    const auto isUnchanged = [&](std::uint32_t index) {
        const Function& function = unit.program.functions[index];
        return lines.lower_bound(function.line) == lines.upper_bound(function.lastLine);
    };
    std::erase_if(unit.goals, [&](const Goal& goal) { return isUnchanged(goal.function); });
    std::erase_if(unit.targets, isUnchanged);
}

} // namespace jackdaw::gen
