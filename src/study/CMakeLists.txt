# SPDX-License-Identifier: GPL-2.0-only

find_package(fmt REQUIRED)

fairsched_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
fairsched_library(study ${sources})
target_link_libraries(fairsched-study PUBLIC fairsched::core)
target_link_libraries(fairsched-study PRIVATE fmt::fmt)
