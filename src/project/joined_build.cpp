#include "project/joined_build.hpp"

#include <algorithm>
#include <set>

namespace jackdaw {

HostBuild joinedBuildOf(std::span<const SourceFile> sources) {
    HostBuild joined = sources.empty() ? HostBuild{} : hostBuildOf(sources[0], sources);
    joined.targetCompiler.clear(); // Only this machine can put a stub in a function's place.
    std::set<std::filesystem::path> mirrored;
    for (const SourceFile& source : sources) {
        const HostBuild own = hostBuildOf(source);
        mirrored.insert(own.mirrored.begin(), own.mirrored.end());
        std::erase_if(joined.flags, [&](const std::string& flag) {
            return flag.starts_with("-D") && std::ranges::count(own.flags, flag) == 0;
        });
        for (const std::string& flag : source.flags) {
            if (asPathFlag(flag) && std::ranges::count(joined.flags, flag) == 0) {
                joined.flags.push_back(flag);
            }
        }
    }
    joined.mirrored.assign(mirrored.begin(), mirrored.end());
    // One file needs no common symbols, and they can have no alias.
    std::erase(joined.flags, "-fcommon");
    return joined;
}

std::string joinedText(std::span<const SourcePart> parts,
                       const std::function<std::string(const std::filesystem::path&)>& quoted) {
    std::string text;
    for (const SourcePart& part : parts) {
        text += part.before + "#include " + quoted(part.path) + "\n" + part.after;
        for (const std::filesystem::path& header : part.readOnce) {
            text += "#import " + quoted(header) + " /* Stands in for an include guard. */\n";
        }
    }
    return text;
}

} // namespace jackdaw
