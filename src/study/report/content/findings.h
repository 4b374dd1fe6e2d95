// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "study/report/content/chapter.h"
#include "study/report/content/subject.h"

namespace fairsched::report
{

/// What the results of one point say, in sentences.
std::vector<Statement> PointFindings(const PointStatistics& point);

/// The same over the points of a sweep.
std::vector<Statement> SweepFindings(const Subject& subject);

} // namespace fairsched::report
