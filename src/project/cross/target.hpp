#pragma once

#include <string>

#include "project/source_file.hpp"
#include "toolchain/target.hpp"

namespace jackdaw {

/// The flag of a build that has a C library of its own.
inline constexpr const char* withoutHostHeaders = "--sysroot=/nonexistent";

/// Defined in a build whose target fuses floats.
inline constexpr const char* fusingMacro = "JACKDAW_TARGET_FUSES";

/// Whether this machine can run tests with `a * b + c` rounded once, as some targets do.
[[nodiscard]] inline bool canFuseFloats() {
    return __builtin_cpu_supports("fma");
}

/// The value of the last `--target=`. Empty for this machine.
[[nodiscard]] std::string crossTripleOf(const SourceFile& source);

/// Throws InputError when the file's compiler, flags or target cannot be modelled.
[[nodiscard]] toolchain::Invocation invocationOf(const SourceFile& source);

/// Adds what a cross compiler knows unasked: its `--target=`, and the folders of its C library.
/// It refuses nothing, since a refusal costs only the file that is used.
void completeTarget(SourceFile& source);

/// Throws as `invocationOf` does.
[[nodiscard]] const toolchain::Target& targetOf(const SourceFile& source);

/// Throws `refusal` as an InputError about `source`, unless it is empty.
void throwIfRefused(const SourceFile& source, const toolchain::Refusal& refusal);

} // namespace jackdaw
