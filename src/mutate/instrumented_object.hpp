#pragma once

#include <string>
#include <vector>

#include "mutate/session.hpp"

namespace jackdaw::mutate {

/// Compiles a file with its mutants and the runtime to `object`. Throws InputError when Clang
/// refuses it; `source` is then the name that the message gives.
void compileInstrumented(const Session& session, const frontend::MutatedFile& file,
                         const std::string& source, const std::vector<std::string>& codeFlags,
                         const fs::path& object);

} // namespace jackdaw::mutate
