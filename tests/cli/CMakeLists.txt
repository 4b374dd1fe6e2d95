# SPDX-License-Identifier: GPL-2.0-only

fairsched_program_test(fairsched::study)

add_library(epsilon-greedy MODULE ${PROJECT_SOURCE_DIR}/examples/epsilon-greedy.cc)
target_link_libraries(epsilon-greedy PRIVATE fairsched::core)
add_dependencies(cli-test epsilon-greedy)
target_compile_definitions(cli-test PRIVATE EXAMPLE_PLUGIN="$<TARGET_FILE:epsilon-greedy>")
