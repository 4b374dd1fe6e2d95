// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "study/report/drawing/layout.h"

// These use the script's `data`, `marker`, X() and Y().

namespace fairsched::report
{

std::string LineLook(const Style& style, double width = 1.6);

std::string PointLook(const Style& style, double size = 1);

/// Draws a panel whose series are the data file's blocks from `firstBlock` on.
std::string PlotCommand(const Panel& panel, int firstBlock, const Layout& layout);

} // namespace fairsched::report
