#pragma once

#include <string>
#include <vector>

#include "mutate/session.hpp"

namespace jackdaw::mutate {

/// The C of a file with its mutants. It needs the runtime.
[[nodiscard]] std::string instrumentedText(const Session& session,
                                           const frontend::MutatedFile& file);

/// For a link that Jackdaw makes itself.
void compileRuntime(const std::vector<std::string>& codeFlags, const fs::path& object);

/// Compiles a file with its mutants and the runtime to `object`. Throws InputError when Clang
/// refuses it; `source` is then the name that the message gives.
void compileInstrumented(const Session& session, const frontend::MutatedFile& file,
                         const std::string& source, const std::vector<std::string>& codeFlags,
                         const fs::path& object);

} // namespace jackdaw::mutate
