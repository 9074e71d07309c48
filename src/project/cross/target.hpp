#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "project/source_file.hpp"

namespace jackdaw {

/// The flag of a build that has a C library of its own.
inline constexpr const char* withoutHostHeaders = "--sysroot=/nonexistent";

/// Defined in a build whose target fuses floats.
inline constexpr const char* fusingMacro = "JACKDAW_TARGET_FUSES";

/// Whether this machine can run tests with `a * b + c` rounded once, as some targets do.
[[nodiscard]] inline bool canFuseFloats() {
    return __builtin_cpu_supports("fma");
}

/// A processor other than this machine's, as the project's compiler describes it.
struct Target {
    std::string triple;
    std::map<std::string, std::string> macros;
    std::vector<std::filesystem::path> libraryHeaders; ///< The folders of its C library.

    [[nodiscard]] std::string macro(const std::string& name) const;
};

/// The value of the last `--target=`. Empty for this machine.
[[nodiscard]] std::string crossTripleOf(const SourceFile& source);

[[nodiscard]] bool isCrossGcc(const std::string& compiler);

/// Makes the flags fit for clang: a cross compiler's name becomes a `--target=`, its own options
/// are dropped, and its C library joins the include path.
void completeTarget(SourceFile& source);

/// Throws InputError when the compiler is missing, or rejects the flags.
[[nodiscard]] const Target& targetOf(const SourceFile& source);

} // namespace jackdaw
