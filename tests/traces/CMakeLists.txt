# SPDX-License-Identifier: GPL-2.0-only

find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)

add_executable(lte-handover generator/lte-handover.cc)
set_target_properties(lte-handover PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_compile_options(lte-handover PRIVATE -O0)
target_link_libraries(lte-handover PRIVATE fairsched::ns3)
fairsched_link_ns3(lte-handover applications core flow-monitor internet lte mobility network
                   point-to-point)

fairsched_program_test(fairsched::traces nlohmann_json::nlohmann_json ZLIB::ZLIB)
add_dependencies(traces-test fairsched-replay lte-handover)
target_compile_definitions(traces-test PRIVATE FAIRSCHED_LTE_HANDOVER="$<TARGET_FILE:lte-handover>")
target_sources(traces-test PRIVATE fuzz/fuzz-readers.cc)
