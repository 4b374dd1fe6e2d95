# SPDX-License-Identifier: GPL-2.0-only

find_package(nlohmann_json REQUIRED)
fairsched_program_test(nlohmann_json::nlohmann_json)
