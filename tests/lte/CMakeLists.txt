# SPDX-License-Identifier: GPL-2.0-only

fairsched_test(fairsched::lte)
fairsched_link_ns3(lte-test applications internet point-to-point)
