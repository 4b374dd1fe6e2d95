// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "study/report/content/subject.h"

namespace fairsched::report
{

/// The main metrics against one swept key. The other keys' values give the panels or, in a study
/// of one scheduler, the curves.
std::vector<Figure> SweepFigures(const Subject& subject, std::size_t key);

} // namespace fairsched::report
