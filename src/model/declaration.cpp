#include "model/declaration.hpp"

namespace jackdaw {

std::string functionHead(const Program& program, std::uint32_t function, const std::string& name,
                         const std::vector<std::string>& parameters) {
    const Signature& signature = program.functions[function].signature;
    std::string list;
    for (std::uint32_t i = 0; i < signature.parameters; ++i) {
        list += (i == 0 ? "" : ", ") +
                program.types[program.argumentsOf(function)[i].type].declare(parameters[i]);
    }
    list += signature.isVariadic ? ", ..." : list.empty() ? "void" : "";
    return program.types[signature.result].declare(name + "(" + list + ")");
}

std::string externalDefinition(const Function& function) {
    return "extern __typeof__(" + function.name + ") " + function.name + ";";
}

} // namespace jackdaw
