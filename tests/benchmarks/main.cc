// SPDX-License-Identifier: GPL-2.0-only

#include "benchmarks/benchmark.h"

#include <boost/program_options.hpp>
#include <fmt/core.h>

#include <ctime>
#include <iostream>
#include <random>

namespace
{

/// The unit B: the processor time of one normal draw from the standard library.
double
SecondsPerB()
{
    constexpr int draws = 2'000'000;
    std::mt19937_64 generator;
    std::normal_distribution<double> normal;
    double sum = 0;
    const std::clock_t start = std::clock();
    for (int i = 0; i < draws; ++i)
    {
        sum += normal(generator);
    }
    [[maybe_unused]] volatile const double used = sum;
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / draws;
}

std::string
Cell(std::optional<double> value, double scale, int decimals)
{
    return value ? fmt::format("{:.{}f}", *value * scale, decimals) : "";
}

} // namespace

int
main(int argc, char** argv)
try
{
    namespace po = boost::program_options;
    std::string only;
    po::options_description flags("Prints the time per slot in B, the time of one normal draw");
    flags.add_options()("help",
                        "this text")("only", po::value(&only), "only the rows that hold this text");
    po::variables_map given;
    po::store(po::parse_command_line(argc, argv, flags), given);
    po::notify(given);
    if (given.count("help") > 0)
    {
        std::cout << flags;
        return 0;
    }

    fmt::print(
        "B = {:.1f} ns\n\n"
        "| Through | Scheduler, cell, floors | UEs | B a slot | Target | 99.9%, µs | Peak MB |\n"
        "|---|---|---|---|---|---|---|\n",
        1e9 * SecondsPerB());
    for (const auto& benchmarks : {fairsched::ProcessBenchmarks(), fairsched::LibraryBenchmarks()})
    {
        for (const fairsched::Benchmark& benchmark : benchmarks)
        {
            const std::string row =
                fmt::format("| {} | {} | {} |", benchmark.way, benchmark.name, benchmark.ues);
            if (row.find(only) == std::string::npos)
            {
                continue;
            }
            // Machines change speed, so B is measured on both sides of every row.
            const double before = SecondsPerB();
            const fairsched::Measurement measured = benchmark.measure();
            fmt::print("{} {:.1f} | {} | {} | {} |\n",
                       row,
                       2 * measured.secondsPerSlot / (before + SecondsPerB()),
                       Cell(benchmark.targetB, 1, 0),
                       Cell(measured.slowDecisionSeconds, 1e6, 1),
                       Cell(measured.peakMegabytes, 1, 0));
            std::fflush(stdout);
        }
    }
    return 0;
}

catch (const std::exception& error)
{
    std::cerr << "fairsched-bench: " << error.what() << '\n';
    return 1;
}
