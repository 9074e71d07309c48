#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "emit/test_text.hpp"
#include "project/host_build.hpp"

namespace jackdaw::emit {

/// A source file of the user's, and how to build it.
struct SuiteSource {
    std::filesystem::path path;
    HostBuild build;
    std::vector<SourcePart> parts; ///< With any, `path` is only a name for them all.
};

/// All that the Makefile must know of one test program.
struct SuiteUnit {
    std::string stem; ///< Its files are test_STEM.c and fixture_STEM.h.
    SuiteSource source;
    std::vector<SuiteSource> linked;
    bool usesRegisters = false;
};

/// Contents by name, within OUT.
using Files = std::map<std::string, std::string>;

/// A file's stem without what make and the shell would take for syntax.
[[nodiscard]] std::string safeStem(const std::filesystem::path& file);

/// How files in `out` name `path`: relatively, unless it belongs to the system.
[[nodiscard]] std::string pathFrom(const std::filesystem::path& out,
                                   const std::filesystem::path& path);

/// A unit's test file, and its fixture: the unit itself, `helpers`, and its stubs.
/// `findings` go to a file of their own. `ownText` holds the user's tests.
[[nodiscard]] Files unitFiles(const std::filesystem::path& out, const SuiteUnit& unit,
                              const Program& program, const std::string& helpers,
                              std::span<const TestText> tests, std::span<const TestText> findings,
                              const std::string& ownText = {});

/// The line of a test file at which its first test starts. A blank line follows each test.
[[nodiscard]] unsigned firstTestLine();

/// The Makefile and the test support.
[[nodiscard]] Files commonFiles(const std::filesystem::path& out, std::span<const SuiteUnit> units);

} // namespace jackdaw::emit
