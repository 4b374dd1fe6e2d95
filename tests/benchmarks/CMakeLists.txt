# SPDX-License-Identifier: GPL-2.0-only

find_package(Boost REQUIRED COMPONENTS program_options)
find_package(fmt REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_executable(fairsched-bench ${sources})
target_include_directories(fairsched-bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(fairsched-bench PRIVATE FAIRSCHED_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                   FAIRSCHED_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
target_link_libraries(fairsched-bench PRIVATE fairsched::core Boost::program_options fmt::fmt)
add_dependencies(fairsched-bench fairsched fairsched-cell)
