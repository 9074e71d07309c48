#pragma once

#include <filesystem>
#include <string>

namespace jackdaw::report {

/// The git checkout that holds the working folder, or else that folder. CI services match a
/// report to their files by paths from there.
class Repository {
public:
    Repository();

    /// From the top for a file inside, and absolute for any other.
    [[nodiscard]] std::string pathOf(const std::filesystem::path& file) const;

    /// A compiler flag with "." in place of the top's path.
    [[nodiscard]] std::string shortened(const std::string& flag) const;

private:
    std::filesystem::path top_;
};

} // namespace jackdaw::report
