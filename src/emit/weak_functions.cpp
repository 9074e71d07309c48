#include "emit/weak_functions.hpp"

#include <fmt/format.h>

namespace jackdaw::emit {

std::string withWeakFunctions(const Program& program, const std::string& includes) {
    std::string before;
    std::string after;
    for (const Variable& absence : program.variables) {
        if (absence.weakFunction == none) {
            continue;
        }
        const std::string& name = program.functions[absence.weakFunction].name;
        before += fmt::format("/* {0} is weak. It is null in the tests that set {1}. */\n"
                              "#define {0} (*jackdaw_address_of_{0}())\n",
                              name, absence.name);
        after +=
            fmt::format("#undef {0}\n"
                        "extern __typeof__(*jackdaw_address_of_{0}()) {0};\n"
                        "extern _Bool {1};\n"
                        "__typeof__(&{0}) jackdaw_address_of_{0}() {{ return {1} ? 0 : {0}; }}\n",
                        name, absence.name);
    }
    return before + includes + after;
}

} // namespace jackdaw::emit
