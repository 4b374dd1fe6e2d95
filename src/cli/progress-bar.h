// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "study/campaign/campaign.h"

#include <chrono>

namespace fairsched
{

/// One line on standard error that is redrawn, and cleared at the end. Silent off a terminal.
class ProgressBar
{
  public:
    ProgressBar();
    ~ProgressBar();

    void Show(const Progress& progress) const;

  private:
    bool m_onTerminal;
    std::chrono::steady_clock::time_point m_start;
};

} // namespace fairsched
