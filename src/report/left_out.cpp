#include "report/left_out.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "report/places.hpp"

namespace jackdaw::report {

std::vector<UncompiledCode> uncompiledCode(std::span<const UnitReport> units) {
    std::map<std::string, std::vector<SkippedLines>> everywhere;
    for (const UnitReport& unit : units) {
        // Nothing is known of what a configuration compiles when it could not be read.
        const bool isKnown = std::ranges::none_of(units, [&](const UnitReport& other) {
            return !other.failure.empty() && other.file == unit.file;
        });
        for (const OwnFile& file : unit.program.omissions.files) {
            const auto entry = everywhere.try_emplace(nameOfFile(file.path), file.skipped).first;
            std::erase_if(entry->second, [&](const SkippedLines& lines) {
                return !isKnown || !std::ranges::binary_search(file.skipped, lines.first, {},
                                                               &SkippedLines::first);
            });
        }
    }
    std::vector<UncompiledCode> code;
    for (const auto& [file, groups] : everywhere) {
        std::uint32_t lastListed = 0;
        for (const SkippedLines& lines : groups) {
            if (lines.first > lastListed) {
                code.push_back({file, lines});
                lastListed = lines.last;
            }
        }
    }
    return code;
}

std::vector<UncountedCode> uncountedCode(std::span<const UnitReport> units) {
    std::set<std::pair<std::string, std::string>> tested;
    for (const UnitReport& unit : units) {
        for (const GoalReport& report : unit.goals) {
            if (report.goal.kind == GoalKind::Function) {
                tested.emplace(fileOf(unit, report.goal),
                               unit.program.functions[report.goal.function].name);
            }
        }
    }
    std::vector<UncountedCode> code;
    for (const UnitReport& unit : units) {
        const Program& program = unit.program;
        for (UncountedCode part : program.omissions.uncounted) {
            part.file = nameOfFile(part.file);
            if (program.functions[program.findFunction(part.function)].origin == Origin::Unit ||
                !tested.contains({part.file, part.function})) {
                code.push_back(std::move(part));
            }
        }
    }
    const auto placeOf = [](const UncountedCode& part) {
        return std::tie(part.file, part.line, part.function, part.reason);
    };
    std::ranges::sort(code, {}, placeOf);
    code.erase(std::ranges::unique(code, {}, placeOf).begin(), code.end());
    return code;
}

Json leftOutJson(std::span<const UnitReport> units) {
    Json uncompiled = Json::array();
    for (const auto& [file, lines] : uncompiledCode(units)) {
        uncompiled.push_back({{"file", file},
                              {"first_line", lines.first},
                              {"last_line", lines.last},
                              {"directive", lines.directive}});
    }
    Json uncounted = Json::array();
    for (const auto& [file, line, function, reason] : uncountedCode(units)) {
        uncounted.push_back(
            {{"file", file}, {"line", line}, {"function", function}, {"reason", reason}});
    }
    return {{"not_compiled", uncompiled}, {"not_counted", uncounted}};
}

} // namespace jackdaw::report
