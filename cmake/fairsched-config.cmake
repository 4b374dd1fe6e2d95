# SPDX-License-Identifier: GPL-2.0-only
# What find_package(fairsched) reads.

include(CMakeFindDependencyMacro)
find_dependency(Eigen3 3.3 NO_MODULE)

include(${CMAKE_CURRENT_LIST_DIR}/fairsched-targets.cmake)
