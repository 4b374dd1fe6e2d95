// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "support/program.h"

#include <algorithm>

namespace fairsched
{

/// Everything that some format takes for markup or for a command.
inline const std::string HOSTILE = "=1+1 '' \"`touch owned`\" @a_b <script>&#x; \\input{x} %s $y "
                                   "[z](w) | {\nsystem 'touch owned' \\";

inline bool
HasPoppler()
{
    return RunShell("command -v pdftotext").status == 0;
}

struct Word
{
    double left = 0;
    double top = 0;
    double right = 0;
    double bottom = 0;
    std::string text;
};

/// The words of a PDF file that touch another or the edge, by the font's own measures.
inline std::vector<std::string>
CrowdedWords(const std::string& pdf)
{
    std::istringstream lines(RunShell("pdftotext -bbox " + ShellWord(pdf) + " -").out);
    double width = 0;
    double height = 0;
    std::vector<Word> words;
    for (std::string line; std::getline(lines, line);)
    {
        std::sscanf(line.c_str(), R"( <page width="%lf" height="%lf")", &width, &height);
        Word word{0, 0, 0, 0, line.substr(line.find('>') + 1)};
        if (std::sscanf(line.c_str(),
                        R"( <word xMin="%lf" yMin="%lf" xMax="%lf" yMax="%lf")",
                        &word.left,
                        &word.top,
                        &word.right,
                        &word.bottom) == 4)
        {
            words.push_back(word);
        }
    }
    EXPECT_GE(words.size(), 5) << pdf;

    std::vector<std::string> crowded;
    for (const Word& word : words)
    {
        const auto touches = [&](const Word& other) {
            constexpr double SLACK = 0.3;
            return &other != &word && word.left + SLACK < other.right &&
                   other.left + SLACK < word.right && word.top + SLACK < other.bottom &&
                   other.top + SLACK < word.bottom;
        };
        if (word.left < 0 || word.top < 0 || word.right > width || word.bottom > height ||
            std::any_of(words.begin(), words.end(), touches))
        {
            crowded.push_back(word.text);
        }
    }
    return crowded;
}

} // namespace fairsched
