# SPDX-License-Identifier: GPL-2.0-only

find_package(ZLIB REQUIRED)

fairsched_sources(sources .)
fairsched_library(traces ${sources})
target_link_libraries(fairsched-traces PUBLIC fairsched::core PRIVATE ZLIB::ZLIB)
