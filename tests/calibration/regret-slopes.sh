#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
#
# Prints each beam learner's mean regret after 1e4, 1e5 and 1e6 slots, and the slope of log regret
# against log T. Fails if a default's slope is more than 0.1 above its rate.
#
# usage: tests/calibration/regret-slopes.sh [keys of `fairsched run`, such as --cell.table=FILE]
set -euo pipefail

folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT

learners=$(echo nash-{optimistic,ucb,epsilon-greedy,explore-first}{,:published=1})
"$(dirname "$0")/../../build/bin/fairsched" run --cell.model=beams --run.runs=3 \
    --run.schedulers="${learners// /,}" --sweep.run.slots='1e4 | 1e5 | 1e6' "$@" \
    --out "$folder/results" >/dev/null

awk -F, -v learners="$learners" '
    NR == 1 { for (i = 1; i <= NF; i++) column[$i] = i; next }
    {
        key = $column["scheduler"] SUBSEP $column["point"]
        runs[key]++
        product[key] += $column["nash_regret"]
        geometric[key] += $column["geometric_regret_mbit"]
    }
    function slope(sums, name) { return log(sums[name, 3] / sums[name, 1]) / log(100) }
    END {
        printf "%-32s %30s %13s\n", "", "geometric regret (Mbit) after", "slope of"
        printf "%-32s %10s %9s %9s %9s %7s\n", "learner", "1e4", "1e5", "1e6", "geometric", "product"
        count = split(learners, names, " ")
        for (i = 1; i <= count; i++) {
            name = names[i]
            printf "%-32s ", name
            for (point = 1; point <= 3; point++) printf "%10.3g", geometric[name, point] / runs[name, point]
            printf " %9.2f %7.2f\n", slope(geometric, name), slope(product, name)
            limit = (name ~ /optimistic|ucb/ ? 1 / 2 : 2 / 3) + 0.1
            if (name !~ /published/ && (slope(geometric, name) > limit || slope(product, name) > limit)) failed = 1
        }
        exit failed
    }' "$folder/results/runs.csv"
