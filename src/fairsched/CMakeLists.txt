# SPDX-License-Identifier: GPL-2.0-only

find_package(Eigen3 3.3 REQUIRED NO_MODULE)

include(sources.cmake)
fairsched_library(core ${fairsched_core_sources})
target_link_libraries(fairsched-core PUBLIC Eigen3::Eigen)
