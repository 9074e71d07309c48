#pragma once

#include "emit/suite_files.hpp"

namespace jackdaw::emit {

/// Where a source that only a cross compiler takes is built from: a folder in $(BUILD) with a host
/// copy of each file that needs one, and links to the rest, so that includes find the copies.
class HostCopy {
public:
    HostCopy(std::filesystem::path out, const SuiteSource& source);

    [[nodiscard]] bool isNeeded() const { return !source_.build.mirrored.empty(); }

    /// The name of the folder, and with ".sh" that of the script which fills it.
    [[nodiscard]] const std::string& name() const { return name_; }

    /// Where a file or a folder of the user's is, from $(BUILD). Empty when it is not there.
    [[nodiscard]] std::string placeOf(const std::filesystem::path& path) const;

    /// How the tests include the source, or a part of it.
    [[nodiscard]] std::string includedPath(const std::filesystem::path& file) const;

    [[nodiscard]] std::string script() const;

private:
    std::filesystem::path out_;
    const SuiteSource& source_;
    std::filesystem::path root_;
    std::string name_;
};

} // namespace jackdaw::emit
