#include "project/host_build.hpp"

#include <algorithm>

#include "support/error.hpp"

namespace jackdaw {

HostBuild hostBuildOf(const SourceFile& source) {
    HostBuild build{.flags = source.flags};
    for (const std::string& flag : source.targetFlags) {
        if (flag.starts_with("--target=") && !flag.starts_with("--target=x86_64")) {
            throw InputError({displayName(source.path)},
                             "cannot model " + flag + " on this machine");
        }
        build.is32Bit = build.is32Bit || flag == "-m32";
    }
    if (build.is32Bit) {
        build.abiFlags = {"-m32", "-msse2", "-mfpmath=sse"};
        build.flags.insert(build.flags.end(), build.abiFlags.begin(), build.abiFlags.end());
        build.flags.emplace_back("-idirafter/usr/include/x86_64-linux-gnu");
    }
    return build;
}

} // namespace jackdaw
