#pragma once

#include <string>
#include <vector>

namespace jackdaw::usage {

/// Of a file's diagrams, the one that is `wanted` by name or by number, or else `usual`, in which
/// case `notes` names the others. Throws InputError when there is no such diagram.
std::size_t chooseDiagram(const std::string& file, const std::vector<std::string>& names,
                          const std::string& wanted, std::size_t usual,
                          std::vector<std::string>& notes);

} // namespace jackdaw::usage
