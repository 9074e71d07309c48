#include "model/call_graph.hpp"

#include <string_view>
#include <unordered_map>

namespace jackdaw::calls {

const std::string& CallGraph::fileOf(FunctionId function) const {
    return files[functions[function].file];
}

Place CallGraph::placeOf(FunctionId function) const {
    return {fileOf(function), functions[function].line};
}

Place CallGraph::placeOf(const Call& call) const {
    return {files[call.file], call.line};
}

std::string CallGraph::qualifiedName(FunctionId function) const {
    return fileOf(function) + ":" + functions[function].name;
}

std::vector<std::string> CallGraph::distinctNames() const {
    std::unordered_map<std::string_view, unsigned> uses(functions.size());
    for (const Function& function : functions) {
        ++uses[function.name];
    }
    std::vector<std::string> names;
    names.reserve(functions.size());
    for (FunctionId id = 0; id < functions.size(); ++id) {
        names.push_back(uses[functions[id].name] > 1 ? qualifiedName(id) : functions[id].name);
    }
    return names;
}

} // namespace jackdaw::calls
