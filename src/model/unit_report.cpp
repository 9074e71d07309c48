#include "model/unit_report.hpp"

namespace jackdaw {

GoalCount countGoals(const UnitReport& unit, GoalKind kind, std::uint32_t function) {
    GoalCount count;
    for (const GoalReport& report : unit.goals) {
        if (report.goal.kind == kind && (function == none || report.goal.function == function)) {
            ++count.total;
            count.covered += report.status == GoalStatus::Covered ? 1 : 0;
            count.infeasible += report.status == GoalStatus::Infeasible ? 1 : 0;
            count.justified += report.status == GoalStatus::Justified ? 1 : 0;
            count.existing += report.isMetByExisting() ? 1 : 0;
        }
    }
    return count;
}

} // namespace jackdaw
