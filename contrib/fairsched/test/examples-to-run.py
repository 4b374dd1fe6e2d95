# SPDX-License-Identifier: GPL-2.0-only

# (command, whether test.py runs it, whether it does so under valgrind). An example whose ns-3
# module is not enabled is not built, and is skipped.
cpp_examples = [
    ("fairsched-radio", "True", "True"),
    ("fairsched-lte-floors --duration=0.3s", "True", "False"),
    ("fairsched-nr-floors --duration=0.1s", "True", "False"),
]

python_examples = []
