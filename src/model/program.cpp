#include "model/program.hpp"

#include <algorithm>

namespace jackdaw {

std::uint32_t Program::findFunction(std::string_view name) const {
    const auto found = std::ranges::find(functions, name, &Function::name);
    return found == functions.end() ? none : static_cast<std::uint32_t>(found - functions.begin());
}

const std::string& Program::fileOfLine(std::uint32_t function, std::uint32_t line) const {
    const std::string* file = &functions[function].file;
    for (const Statement& statement : statements) {
        if (statement.function == function && statement.line == line) {
            file = &fileOf(statement);
            if (statement.file.empty()) {
                break;
            }
        }
    }
    return *file;
}

bool Program::holdsLine(std::uint32_t function, std::string_view file, std::uint32_t line) const {
    const Function& own = functions[function];
    if (own.file == file) {
        return own.line <= line && line <= own.lastLine;
    }
    const auto first = std::ranges::lower_bound(statements, function, {}, &Statement::function);
    const auto last = std::ranges::upper_bound(statements, function, {}, &Statement::function);
    return std::any_of(first, last,
                       [&](const Statement& any) { return any.line == line && any.file == file; });
}

std::vector<std::uint32_t> Program::reachableFrom(std::uint32_t function) const {
    std::vector<bool> seen(functions.size());
    seen[function] = true;
    std::vector<std::uint32_t> reached = {function};
    for (std::size_t next = 0; next < reached.size(); ++next) {
        for (const std::uint32_t callee : functions[reached[next]].uses.functions) {
            if (!seen[callee]) {
                seen[callee] = true;
                reached.push_back(callee);
            }
        }
    }
    return reached;
}

} // namespace jackdaw
