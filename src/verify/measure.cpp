#include "verify/measure.hpp"

#include <utility>

#include <fmt/format.h>

#include "frontend/edge_counting.hpp"
#include "support/c_text.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "system/files.hpp"
#include "system/process.hpp"

namespace jackdaw::verify {
namespace {

std::vector<MeasuredTest> measuredTestsIn(std::string_view log, std::uint32_t edges) {
    std::vector<MeasuredTest> tests;
    MeasuredTest current;
    for (std::string_view line : split(log, '\n')) {
        if (line.starts_with(frontend::edgesMark)) {
            line.remove_prefix(frontend::edgesMark.size());
            for (auto at = line.find('1'); at != line.npos; at = line.find('1', at + 1)) {
                (at < edges ? current.edges : current.marks)
                    .push_back(static_cast<std::uint32_t>(at < edges ? at : at - edges));
            }
        } else if (line.starts_with("PASS ")) {
            current.name = line.substr(5);
            current.failure.clear();
            tests.push_back(std::exchange(current, {}));
        } else if (line.starts_with("FAIL ")) {
            const std::size_t colon = std::min(line.find(':'), line.size());
            current.failure += line.substr(std::min(colon + 2, line.size()));
            tests.push_back({std::string(line.substr(5, colon - 5)),
                             std::string(trimmed(std::exchange(current, {}).failure))});
        } else if (!line.empty()) {
            current.failure.append(line).push_back('\n');
        }
    }
    return tests;
}

void writeAll(const fs::path& folder, const emit::Files& files) {
    for (const auto& [name, text] : files) {
        writeFile(folder / name, text);
    }
}

} // namespace

Measurement measure(const emit::SuiteUnit& unit, const Program& program, const std::string& helpers,
                    const std::string& testFile, const std::string& ownText, const fs::path& out) {
    const TemporaryDirectory scratch;
    const fs::path& folder = scratch.path();
    const std::string name = "test_" + unit.stem;
    emit::SuiteUnit counted = unit;
    counted.source.build.mirrored.clear(); // The parser makes its own host copies.
    writeAll(folder, emit::commonFiles(folder, std::span(&unit, 1)));
    writeAll(folder,
             emit::unitFiles(folder, counted, program, helpers, {}, {}, testFile + ownText));
    writeFile(folder / (name + ".c"),
              fmt::format("#line 1 {}\n{}", cString((out / name).string() + ".c"), testFile));
    std::vector<std::string> flags = unit.source.build.flags;
    flags.push_back("-iquote" + out.string());
    flags.push_back("-fmacro-prefix-map=" + fs::current_path().string() + "/=");
    frontend::InstrumentedUnit counting =
        frontend::countEdgesIn(folder / (name + ".c"), flags, program);
    for (std::string& file : counting.files) {
        file = fs::weakly_canonical(file);
    }
    std::erase_if(counting.files,
                  [&](const std::string& file) { return file.starts_with(folder.string()); });

    // The text is preprocessed, and must not be so again.
    std::erase_if(counted.source.build.flags, [](const std::string& flag) {
        return flag.starts_with("-D") || asPathFlag(flag).has_value();
    });
    writeAll(folder, emit::commonFiles(folder, std::span(&counted, 1)));
    writeFile(folder / (name + ".c"), counting.text);
    const CommandResult built = run(
        {.words = {"make", "-s", "all", "BUILD=build", std::string("CC=") + clangProgram,
                   "EXTRA_CFLAGS=-fuse-ld=lld -Wl,--threads=1 -fbracket-depth=4096 -Ulinux -Uunix"},
         .directory = folder,
         .environment = {"MAKEFLAGS=", "LC_ALL=C"}});
    if (built.status != 0) {
        constexpr std::size_t shown = 1200;
        throw InputError({displayName(out / ("user_" + unit.stem + ".c"))},
                         "the tests do not build:\n" + built.errors.substr(0, shown),
                         "a test may call what the unit defines or calls, and the C library");
    }
    return {
        measuredTestsIn(run({.words = {folder / "build" / name, "-v"}, .directory = out}).output,
                        program.edgeCount()),
        std::move(counting.files)};
}

} // namespace jackdaw::verify
