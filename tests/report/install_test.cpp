#include <gmock/gmock.h>

#include "harness/workspace.hpp"

namespace jackdaw {
namespace {

using testing::HasSubstr;

std::string outputOf(const Workspace& workspace, const std::vector<std::string>& words) {
    const CommandResult result = workspace.run(words);
    EXPECT_EQ(result.status, 0) << words[0] << "\n" << result.output << result.errors;
    return result.output;
}

/// Installs into the workspace, and moves the tree, as unpacking an archive elsewhere would.
fs::path install(const Workspace& workspace) {
    const fs::path build = fs::read_symlink("/proc/self/exe").parent_path().parent_path();
    outputOf(workspace, {"cmake", "--install", build, "--prefix", workspace.path() / "first"});
    fs::rename(workspace.path() / "first", workspace.path() / "my tools");
    return workspace.path() / "my tools";
}

TEST(Install, ServesCMakeManAndBash) {
    const Workspace workspace;
    const fs::path prefix = install(workspace);
    workspace.write("my project/CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.20)
project(Door C)
add_library(door door.c)
target_compile_definitions(door PRIVATE LIMIT=5)
enable_testing()
find_package(Jackdaw 0.1 REQUIRED)
jackdaw_add_tests(door OPTIONS --goals branch)
)");
    workspace.write("my project/door.c",
                    "int may_open(int speed) { return speed < LIMIT ? 1 : 0; }\n");
    outputOf(workspace, {"cmake", "-S", "my project", "-B", "my project/build",
                         "-DCMAKE_PREFIX_PATH=" + prefix.string()});
    const std::vector<std::string> ctest = {"ctest", "--test-dir", "my project/build", "-V"};
    EXPECT_THAT(outputOf(workspace, ctest), HasSubstr("3 passed, 0 failed"));
    workspace.write("my project/door.c",
                    "int may_open(int speed) { return speed < LIMIT ? 2 : 0; }\n");
    const CommandResult changed = workspace.run(ctest);
    EXPECT_NE(changed.status, 0);
    EXPECT_THAT(changed.output, HasSubstr("2 passed, 1 failed"));

    const CommandResult manual = workspace.run(
        {"groff", "-man", "-Tascii", "-P-cbou", "-ww", prefix / "share/man/man1/jackdaw.1"});
    EXPECT_EQ(manual.errors, "");
    EXPECT_THAT(manual.output, HasSubstr("jackdaw usage analyze"));
    EXPECT_THAT(manual.output, HasSubstr("--link auto|all|none"));

    const auto completed = [&](const std::string& words) {
        return outputOf(workspace, {"bash", "-c",
                                    "source \"$0/share/bash-completion/completions/jackdaw\"; "
                                    "COMP_WORDS=(jackdaw " +
                                        words +
                                        "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); "
                                        "_jackdaw \"$0/bin/jackdaw\"; echo \"${COMPREPLY[*]}\"",
                                    prefix});
    };
    EXPECT_EQ(completed("mu"), "mutate\n");
    EXPECT_EQ(completed("usage analyze --sk"), "--skip-unreachable\n");
    EXPECT_EQ(completed("gen --goals branch,mc"), "branch,mcdc\n");
    EXPECT_EQ(completed("gen -o ''"), "\n");
}

TEST(Doctor, NamesWhatIsMissing) {
    const Workspace workspace;
    const fs::path jackdaw = fs::read_symlink("/proc/self/exe").parent_path() / "../jackdaw";
    fs::create_symlink(findProgram("gcc"), workspace.path() / "gcc");

    const CommandResult result =
        workspace.run({"env", "PATH=" + workspace.path().string(), jackdaw, "doctor"});

    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.output, HasSubstr("ok        gcc"));
    EXPECT_THAT(result.output, HasSubstr("MISSING   clang-19"));
    EXPECT_THAT(result.output, HasSubstr("apt install clang-19"));
}

TEST(Doctor, FindsThisMachineReady) {
    const CommandResult result = Workspace().jackdaw({"doctor"});

    EXPECT_EQ(result.status, 0) << result.output;
    EXPECT_THAT(result.output, HasSubstr("ok        writing a 32-bit suite"));
}

} // namespace
} // namespace jackdaw
