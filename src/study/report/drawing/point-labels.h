// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "study/report/drawing/layout.h"

namespace fairsched::report
{

/// A name beside each series, if each is one point, which spares the reader the legend. Nothing if
/// some name has no room, or could be taken for another point's.
std::vector<Layout::Label> LabelPoints(const Panel& panel, const Layout& layout);

} // namespace fairsched::report
