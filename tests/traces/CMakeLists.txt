# SPDX-License-Identifier: GPL-2.0-only

find_package(ZLIB REQUIRED)

fairsched_test(fairsched::traces ZLIB::ZLIB)
