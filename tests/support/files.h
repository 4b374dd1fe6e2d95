// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>

namespace fairsched
{

inline std::string
ReadFile(const std::string& path)
{
    std::ifstream file(path, std::ios::binary);
    EXPECT_TRUE(file) << "cannot read " << path;
    std::ostringstream text;
    text << file.rdbuf();
    return text.str();
}

/// A folder of the test's own, which is removed with this object.
class TempFolder
{
  public:
    TempFolder()
        : m_path(testing::TempDir() + "fairsched-XXXXXX")
    {
        EXPECT_NE(mkdtemp(m_path.data()), nullptr);
    }

    TempFolder(const TempFolder&) = delete;

    ~TempFolder()
    {
        std::filesystem::remove_all(m_path);
    }

    const std::string& Path() const
    {
        return m_path;
    }

    std::string operator/(const std::string& name) const
    {
        return m_path + "/" + name;
    }

    /// Returns the file's path.
    std::string Write(const std::string& name, const std::string& text) const
    {
        std::string path = *this / name;
        std::filesystem::create_directories(std::filesystem::path(path).parent_path());
        std::ofstream(path, std::ios::binary) << text;
        return path;
    }

  private:
    std::string m_path;
};

/// A row of a CSV file, by column name.
using CsvRow = std::map<std::string, std::string>;

/// Written apart from the product's readers, so that it can check its files.
inline std::vector<CsvRow>
ReadCsv(const std::string& path)
{
    const auto split = [](const std::string& line) {
        std::vector<std::string> cells(1);
        bool quoted = false;
        for (std::size_t i = 0; i < line.size(); ++i)
        {
            if (line[i] == '"' && !(quoted && line[i + 1] == '"'))
            {
                quoted = !quoted;
            }
            else if (line[i] == ',' && !quoted)
            {
                cells.emplace_back();
            }
            else
            {
                cells.back() += line[line[i] == '"' ? ++i : i];
            }
        }
        return cells;
    };
    std::istringstream lines(ReadFile(path));
    std::string line;
    std::getline(lines, line);
    const std::vector<std::string> header = split(line);
    std::vector<CsvRow> rows;
    while (std::getline(lines, line))
    {
        const std::vector<std::string> cells = split(line);
        EXPECT_EQ(cells.size(), header.size()) << path << ": " << line;
        CsvRow& row = rows.emplace_back();
        for (std::size_t i = 0; i < std::min(cells.size(), header.size()); ++i)
        {
            row[header[i]] = cells[i];
        }
    }
    return rows;
}

/// The numbers in one column, none of which may be empty.
inline std::vector<double>
Column(const std::vector<CsvRow>& rows, const std::string& name)
{
    std::vector<double> values;
    for (const CsvRow& row : rows)
    {
        values.push_back(std::stod(row.at(name)));
    }
    return values;
}

} // namespace fairsched
