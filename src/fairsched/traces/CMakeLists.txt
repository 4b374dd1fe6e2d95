# SPDX-License-Identifier: GPL-2.0-only

find_package(EXPAT REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)

fairsched_sources(sources .)
fairsched_library(traces ${sources})
target_link_libraries(fairsched-traces PUBLIC fairsched::core
                      PRIVATE EXPAT::EXPAT fmt::fmt nlohmann_json::nlohmann_json ZLIB::ZLIB)
