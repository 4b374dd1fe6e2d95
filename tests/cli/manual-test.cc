// SPDX-License-Identifier: GPL-2.0-only

#include "support/program.h"

#include <algorithm>
#include <set>

namespace fairsched
{
namespace
{

namespace fs = std::filesystem;
using testing::HasSubstr;

const std::string SOURCE = FAIRSCHED_SOURCE_DIR;

std::vector<std::string>
Lines(const std::string& text)
{
    std::vector<std::string> lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);)
    {
        lines.push_back(line);
    }
    return lines;
}

bool
StartsWith(const std::string& text, const std::string& start)
{
    return text.rfind(start, 0) == 0;
}

/// The contents of a page's code blocks in one language.
std::vector<std::string>
CodeBlocks(const std::string& page, const std::string& language)
{
    const std::string text = ReadFile(SOURCE + "/" + page);
    const std::string fence = "```" + language + "\n";
    std::vector<std::string> blocks;
    for (auto start = text.find(fence); start != std::string::npos; start = text.find(fence, start))
    {
        start += fence.size();
        blocks.push_back(text.substr(start, text.find("```", start) - start));
    }
    return blocks;
}

/// A page's commands that need only the program and a compiler: no installation and no cluster.
std::vector<std::string>
Commands(const std::string& page)
{
    std::vector<std::string> commands;
    for (std::string block : CodeBlocks(page, "sh"))
    {
        for (auto end = block.find("\\\n"); end != std::string::npos; end = block.find("\\\n"))
        {
            block.erase(end, 2);
        }
        for (std::string line : Lines(block))
        {
            line.erase(0, StartsWith(line, "build/bin/") ? line.find("fairsched") : 0);
            if ((StartsWith(line, "fairsched ") && !StartsWith(line, "fairsched submit")) ||
                StartsWith(line, "c++ "))
            {
                commands.push_back(line);
            }
        }
    }
    return commands;
}

std::string
TestName(const testing::TestParamInfo<std::string>& info)
{
    std::string name = fs::path(info.param).stem();
    std::replace(name.begin(), name.end(), '-', '_');
    return name;
}

class Page : public testing::TestWithParam<std::string>
{
};

TEST_P(Page, CommandsWorkAsWritten)
{
    const TempFolder folder;
    for (const char* name : {"configs", "examples", "src", "tests"})
    {
        fs::create_directory_symlink(SOURCE + "/" + name, folder / name);
    }
    // An INI block whose first line is "# name.ini" is for the reader to save.
    for (const std::string& block : CodeBlocks(GetParam(), "ini"))
    {
        if (const std::string title = Lines(block).at(0); fs::path(title).extension() == ".ini")
        {
            folder.Write(title.substr(2), block);
        }
    }
    const std::vector<std::string> commands = Commands(GetParam());
    EXPECT_FALSE(commands.empty());
    for (const std::string& command : commands)
    {
        ASSERT_THAT(RunShell(command, folder.Path()), Succeeded()) << command;
    }
}

INSTANTIATE_TEST_SUITE_P(Manual,
                         Page,
                         testing::Values("README.md",
                                         "docs/tutorial.md",
                                         "docs/custom-scheduler.md"),
                         TestName);

TEST(Manual, ShowsTheExampleSchedulerAsItIs)
{
    EXPECT_THAT(ReadFile(SOURCE + "/examples/epsilon-greedy.cc"),
                HasSubstr(CodeBlocks("docs/custom-scheduler.md", "cpp").at(0)));
}

TEST(Manual, HasTheKeysThatHelpHas)
{
    const std::string page = ReadFile(SOURCE + "/docs/keys.md");
    const std::string tables = RunProgram({"manual", "keys"}).out;
    EXPECT_EQ(page.substr(page.find("## [")), tables)
        << R"(sed -i '/^## \[/,$d' docs/keys.md && build/bin/fairsched manual keys >>docs/keys.md)";

    std::set<std::string> inHelp;
    std::set<std::string> inPage;
    for (const std::string& line : Lines(RunProgram({"run", "--help"}).out))
    {
        const std::string option = line.substr(0, line.find(' ', 2));
        const auto dot = option.find('.');
        if (StartsWith(option, "  --") && dot != std::string::npos && std::islower(option[dot + 1]))
        {
            inHelp.insert(option.substr(4));
        }
    }
    for (const std::string& line : Lines(page.substr(page.find("## ["))))
    {
        if (StartsWith(line, "| `"))
        {
            inPage.insert(line.substr(3, line.find('`', 3) - 3));
        }
    }
    EXPECT_THAT(inHelp, testing::Contains("run.delta"));
    EXPECT_EQ(inHelp, inPage);
}

std::vector<std::string>
ShippedConfigs()
{
    std::set<std::string> paths;
    for (const auto& entry : fs::directory_iterator(SOURCE + "/configs"))
    {
        if (entry.path().extension() == ".ini")
        {
            paths.insert(entry.path().filename());
        }
    }
    return {paths.begin(), paths.end()};
}

class ShippedConfig : public testing::TestWithParam<std::string>
{
};

TEST_P(ShippedConfig, RunsWhenShortenedAndItsConfigIniRepeatsIt)
{
    const TempFolder folder;
    ASSERT_THAT(RunProgram({"run",
                            SOURCE + "/configs/" + GetParam(),
                            "--run.runs=1",
                            "--run.slots=200",
                            "--run.warm-up-slots=",
                            "--out=first"},
                           folder.Path()),
                Succeeded());
    ASSERT_THAT(RunProgram({"run", "first/config.ini", "--out=again"}, folder.Path()), Succeeded());
    EXPECT_FALSE(ReadCsv(folder / "first/runs.csv").empty());
    for (const std::string file : {"runs.csv", "ues.csv", "windows.csv", "config.ini"})
    {
        EXPECT_EQ(ReadFile(folder / "first/" + file), ReadFile(folder / "again/" + file)) << file;
    }
}

INSTANTIATE_TEST_SUITE_P(Manual, ShippedConfig, testing::ValuesIn(ShippedConfigs()), TestName);

} // namespace
} // namespace fairsched
