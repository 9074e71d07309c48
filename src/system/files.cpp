#include "system/files.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fstream>

#include <fmt/format.h>

#include "support/error.hpp"
#include "system/input_file.hpp"

namespace jackdaw {

std::string readFile(const fs::path& path) {
    constexpr std::uint64_t mostMebibytes = 4096;
    return readAtMost(mostMebibytes, path);
}

void writeFile(const fs::path& path, std::string_view bytes) {
    std::error_code error;
    fs::create_directories(fs::absolute(path).parent_path(), error);
    const fs::path partial = fmt::format("{}.{}.jackdaw-partial", path.string(), gettid());
    std::ofstream file(partial, std::ios::binary);
    file.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    file.close();
    if (file) {
        fs::rename(partial, path, error);
    } else if (!error) {
        error.assign(errno, std::generic_category());
    }
    if (error) {
        const std::string cause = error.message();
        fs::remove(partial, error);
        throw InputError({path.string()}, "cannot be written: " + cause,
                         "check the folder's permissions and free space");
    }
}

fs::path cacheDirectory() {
    if (const char* cache = std::getenv("XDG_CACHE_HOME"); cache != nullptr && *cache != '\0') {
        return fs::absolute(cache) / "jackdaw";
    }
    const char* home = std::getenv("HOME");
    return (home == nullptr ? fs::temp_directory_path() : fs::path(home) / ".cache") / "jackdaw";
}

} // namespace jackdaw
