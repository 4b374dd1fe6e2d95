# SPDX-License-Identifier: GPL-2.0-only

fairsched_program_test(fairsched::study fairsched::welfare)
