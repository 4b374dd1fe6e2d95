// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "study/report/drawing/layout.h"

namespace fairsched::report
{

/// The first line of the script that is written under this name.
std::string ScriptHeading(const std::string& name);

/// NAME.gp, which draws NAME.svg and NAME.pdf from NAME.dat.
std::string GnuplotScript(const Figure& figure, const Layout& layout);

/// NAME.dat: a block of rows for each series.
std::string GnuplotData(const Figure& figure);

} // namespace fairsched::report
