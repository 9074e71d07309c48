#include "model/program.hpp"

#include <algorithm>

namespace jackdaw {

std::uint32_t Program::findFunction(std::string_view name) const {
    const auto found = std::ranges::find(functions, name, &Function::name);
    return found == functions.end() ? none : static_cast<std::uint32_t>(found - functions.begin());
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
