#pragma once

#include <string>
#include <vector>

namespace jackdaw::usage {

struct ReadOptions {
    std::string diagram;            ///< Which one, in a file of several.
    std::string source;             ///< Where a use starts, if not where the file says.
    std::vector<std::string> sinks; ///< Further states in which a use ends.
    std::vector<std::string> with;  ///< More GraphWalker files, joined at their shared states.
    unsigned order = 0;             ///< For a file of sample paths; zero means 1.
    bool skipUnreachable = false;
};

} // namespace jackdaw::usage
