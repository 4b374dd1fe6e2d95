// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "study/report/drawing/layout.h"

namespace fairsched::report
{

/// Names written beside the series that are one point each, which spares the reader the legend.
/// A point gets none if it has no room, or if the name could be taken for another point's.
std::vector<Layout::Label> LabelPoints(const Panel& panel, const Layout& layout);

} // namespace fairsched::report
