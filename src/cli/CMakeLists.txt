# SPDX-License-Identifier: GPL-2.0-only

find_package(Boost 1.74 REQUIRED COMPONENTS program_options)
find_package(fmt REQUIRED)

fairsched_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
add_executable(fairsched ${sources})
target_link_libraries(fairsched PRIVATE fairsched::study Boost::program_options fmt::fmt
                                        ${CMAKE_DL_LIBS})
