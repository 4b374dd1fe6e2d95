// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "study/report/content/chapter.h"
#include "study/report/content/subject.h"

namespace fairsched::report
{

/// Adds the cells' notes and the runs', each once, with whose they are.
void AddNotes(const Points& points, std::vector<Statement>& findings);

} // namespace fairsched::report
