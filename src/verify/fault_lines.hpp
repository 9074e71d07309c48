#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "verify/replay.hpp"

namespace jackdaw::verify {

/// Gives each fault that has a stack and no line the innermost line of the file `unitName`.
/// `program` is the test program that reported them.
void findFaultLines(std::map<std::string, Verdict>& verdicts, const std::filesystem::path& program,
                    const std::string& unitName);

} // namespace jackdaw::verify
