#include "harness/workspace.hpp"

#include <cstdlib>

namespace jackdaw {

fs::path repositoryPath(const fs::path& relative) {
    return fs::path(JACKDAW_SOURCE_DIR) / relative;
}

std::string programPath() {
    const char* other = std::getenv("JACKDAW");
    return other != nullptr ? other : JACKDAW_PROGRAM;
}

void Workspace::write(const fs::path& name, std::string_view text) const {
    writeFile(path() / name, text);
}

std::string Workspace::read(const fs::path& name) const {
    return readFile(path() / name);
}

void Workspace::copy(const fs::path& relative) const {
    fs::copy(repositoryPath(relative), path(), fs::copy_options::recursive);
}

CommandResult Workspace::run(std::vector<std::string> words) const {
    return jackdaw::run({.words = std::move(words),
                         .directory = path(),
                         .environment = {"XDG_CACHE_HOME=" + cache_.path().string()},
                         .limitSeconds = 240});
}

CommandResult Workspace::jackdaw(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), programPath());
    return run(std::move(arguments));
}

} // namespace jackdaw
