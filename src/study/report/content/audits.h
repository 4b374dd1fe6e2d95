// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "study/report/content/chapter.h"
#include "study/report/content/subject.h"

namespace fairsched::report
{

/// Which kinds of fairness each scheduler had, and who had grounds to complain. Empty unless the
/// runs were audited.
Section AuditSection(const PointStatistics& point);

} // namespace fairsched::report
