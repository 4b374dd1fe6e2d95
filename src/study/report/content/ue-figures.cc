// SPDX-License-Identifier: GPL-2.0-only

#include "study/report/content/ue-figures.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace fairsched::report
{
namespace
{

constexpr std::size_t MOST_BARS = 30;
constexpr std::size_t MOST_DOTS = 200;

/// Draws one column of the UEs' statistics, beside another.
class UePlotter
{
  public:
    UePlotter(std::string_view column, std::optional<std::string_view> reference)
        : m_metric(MetricOf(column)),
          m_reference(reference ? &MetricOf(*reference) : nullptr)
    {
    }

    void AddPanel(const std::string& title,
                  const Style& style,
                  const std::vector<UeStatistics>& ues)
    {
        m_panels.push_back({title, style, &ues});
        m_mostUes = std::max(m_mostUes, ues.size());
        std::set<UeId> names;
        for (const UeStatistics& ue : ues)
        {
            names.insert(ue.ue);
        }
        // IMSIs can be far apart, and after a handover one is in two cells.
        m_ranked =
            m_ranked || names.size() < ues.size() || (!ues.empty() && *names.rbegin() > MOST_BARS);
    }

    Figure Draw(const std::string& noun = "UE", const std::string& capitalised = "UE") const
    {
        Figure figure{
            FileName(fmt::format("{} per {}", m_metric.label, noun)),
            fmt::format("{} per {}", m_metric.label, noun),
            "",
            {capitalised + (m_ranked ? " (rank, from the lowest)" : " (number)"), Axis::COUNTED},
            m_metric.ToAxis()};
        if (m_mostUes > MOST_DOTS)
        {
            figure.caption =
                fmt::format("{} evenly spaced ranks are drawn, with the first and the last.",
                            MOST_DOTS);
        }
        for (const Source& source : m_panels)
        {
            figure.panels.push_back(DrawPanel(source));
        }
        return figure;
    }

  private:
    struct Source
    {
        std::string title;
        Style style;
        const std::vector<UeStatistics>* ues;
    };

    /// The UEs to draw, each with its place on the x axis.
    std::vector<std::pair<double, const UeStatistics*>> Place(
        const std::vector<UeStatistics>& ues) const
    {
        std::vector<std::pair<double, const UeStatistics*>> placed;
        for (const UeStatistics& ue : ues)
        {
            if (const std::optional<Estimate> estimate = m_metric.In(ue.metrics))
            {
                placed.emplace_back(m_ranked ? estimate->mean : static_cast<double>(ue.ue), &ue);
            }
        }
        if (m_ranked)
        {
            std::sort(placed.begin(), placed.end());
            for (std::size_t i = 0; i < placed.size(); ++i)
            {
                placed[i].first = static_cast<double>(i + 1);
            }
        }
        return Spread(placed, MOST_DOTS);
    }

    Panel DrawPanel(const Source& source) const
    {
        const bool bars = m_mostUes <= MOST_BARS;
        Series values{"", source.style, bars ? Mark::BARS : Mark::DOTS};
        Series references{m_reference ? std::string(m_reference->label) : "", {}, Mark::LEVELS};
        Series starved{"Got nothing", {"#222222", Marker::CROSS}};
        for (const auto& [x, ue] : Place(*source.ues))
        {
            const Estimate estimate = *m_metric.In(ue->metrics);
            values.data.push_back({x, bars ? ToCoordinate(estimate) : estimate.mean});
            if (bars && estimate.mean == 0 && m_metric.better != Metric::LOWER)
            {
                starved.data.push_back({x, 0});
            }
            const auto reference = m_reference ? m_reference->In(ue->metrics) : std::nullopt;
            if (reference && reference->mean > 0)
            {
                references.data.push_back({x, reference->mean});
            }
        }
        return {source.title, {values, references, starved}};
    }

    const Metric& m_metric;
    const Metric* m_reference;
    std::vector<Source> m_panels;
    std::size_t m_mostUes = 0;
    bool m_ranked = false;
};

bool
HasIdleUeWithFloor(const SchedulerStatistics& scheduler)
{
    return std::any_of(scheduler.ues.begin(), scheduler.ues.end(), [&](const UeStatistics& ue) {
        return MeanOrZero(ue.metrics, "floor") > 0 &&
               MeanOrZero(ue.metrics, "servable_slots") <
                   0.99 * MeanOrZero(scheduler.metrics, "slots");
    });
}

/// The beams' shares and floors, as if each beam were a UE.
std::vector<UeStatistics>
Beams(const SchedulerStatistics& scheduler)
{
    std::vector<UeStatistics> beams;
    for (UeId beam = 1;; ++beam)
    {
        const auto share = Find(scheduler.metrics, fmt::format("beam_{}_share", beam));
        const auto floor = Find(scheduler.metrics, fmt::format("beam_{}_floor", beam));
        if (!share)
        {
            return beams;
        }
        Estimates& metrics = beams.emplace_back(UeStatistics{{}, beam, {}}).metrics;
        metrics.Add("share", share);
        metrics.Add("floor", floor);
    }
}

} // namespace

Figure
PerUe(const Subject& subject,
      const PointStatistics& point,
      std::string_view column,
      std::optional<std::string_view> reference)
{
    UePlotter plotter(column, reference);
    for (const SchedulerStatistics& scheduler : point.schedulers)
    {
        plotter.AddPanel(Label(scheduler), subject.StyleOf(scheduler), scheduler.ues);
    }
    return plotter.Draw();
}

Figure
SharesAgainstFloors(const Subject& subject, const PointStatistics& point)
{
    std::vector<std::vector<UeStatistics>> beams;
    std::transform(point.schedulers.begin(),
                   point.schedulers.end(),
                   std::back_inserter(beams),
                   Beams);
    if (beams.front().empty())
    {
        Figure figure = PerUe(subject, point, "share", "owed_allocation");
        if (AnyScheduler({&point}, HasIdleUeWithFloor))
        {
            figure.caption += " A floor covers only the slots in which its UE had data and signal.";
        }
        return figure;
    }
    UePlotter plotter("share", "floor");
    for (std::size_t i = 0; i < beams.size(); ++i)
    {
        plotter.AddPanel(Label(point.schedulers[i]),
                         subject.StyleOf(point.schedulers[i]),
                         beams[i]);
    }
    return plotter.Draw("beam", "Beam");
}

Figure
OptimalAllocations(const Subject& subject, const Points& points)
{
    UePlotter plotter("optimal_share", "floor");
    for (const PointStatistics* point : points)
    {
        // It depends on the cell and the floors alone, so any scheduler's will do.
        plotter.AddPanel(points.size() > 1 ? subject.Title(*point) : "",
                         {"#5b6b7c"},
                         point->schedulers.front().ues);
    }
    Figure figure = plotter.Draw();
    figure.caption.insert(
        0,
        "The shares that find the best UE in the fewest slots, among those that keep the floors. ");
    return figure;
}

} // namespace fairsched::report
