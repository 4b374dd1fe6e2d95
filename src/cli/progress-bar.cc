// SPDX-License-Identifier: GPL-2.0-only

#include "cli/progress-bar.h"

#include <fmt/core.h>
#include <unistd.h>

#include <iostream>

namespace fairsched
{
namespace
{

constexpr int WIDTH = 24;
constexpr std::string_view CLEAR_LINE = "\r\033[K";

std::string
Clock(double seconds)
{
    const auto whole = static_cast<std::int64_t>(seconds);
    return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

} // namespace

ProgressBar::ProgressBar()
    : m_onTerminal(isatty(STDERR_FILENO) != 0),
      m_start(std::chrono::steady_clock::now())
{
}

ProgressBar::~ProgressBar()
{
    if (m_onTerminal)
    {
        std::cerr << CLEAR_LINE;
    }
}

void
ProgressBar::Show(const Progress& progress) const
{
    if (!m_onTerminal || progress.total == 0)
    {
        return;
    }
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - m_start;
    const auto total = static_cast<double>(progress.total);
    const double done = std::min(static_cast<double>(progress.done) + progress.underWay, total);
    std::string line = fmt::format("[{:{}}] {:3.0f}%  {}/{} runs, {}",
                                   std::string(static_cast<std::size_t>(WIDTH * done / total), '#'),
                                   WIDTH,
                                   std::floor(100 * done / total),
                                   progress.done,
                                   progress.total,
                                   Clock(elapsed.count()));
    if (const double made = done - static_cast<double>(progress.kept); made > 0)
    {
        line += ", " + Clock(elapsed.count() / made * (total - done)) + " left";
    }
    std::cerr << std::string(CLEAR_LINE) + line;
}

} // namespace fairsched
