#pragma once

#include <string>
#include <vector>

#include "mutate/session.hpp"

namespace jackdaw::mutate {

/// The settings, as NAME=VALUE, that send a build's calls of CC and CXX to `runWrapper`. Outside
/// `session` the wrappers are the user's own compilers, so a build that remembers them still works.
[[nodiscard]] std::vector<std::string> wrapperEnvironment(const Session& session);

/// Acts as the compiler, and gives its exit status. Sources that read a file under test get their
/// mutants and go to Clang; all else is left to the user's compiler. `words` are the language, the
/// number of words in that compiler's command, the command, and the arguments.
[[nodiscard]] int runWrapper(const std::vector<std::string>& words);

} // namespace jackdaw::mutate
