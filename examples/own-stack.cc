// SPDX-License-Identifier: GPL-2.0-only
// The scheduler in a stack of one's own, with the core library and no ns-3.

#include "fairsched/channels/gaussian-channel.h"
#include "fairsched/station/station.h"

#include <iostream>

int
main()
{
    using namespace fairsched;

    // Stands in for your radio.
    GaussianChannel radio(ToValues({4, 9, 6}), ToValues({2, 2, 2}), /* seed */ 1);

    StationOptions options;
    options.floors = FloorPolicy::Fixed({0.3, 0.1, 0.1});
    ResultSink sink; // Override its methods to see each slot, window and answer.
    Station station(options, radio, sink);
    for (const UeId id : {1, 2, 3})
    {
        station.Join(id);
    }

    for (SlotCount slot = 0; slot < 10'000; ++slot)
    {
        if (const std::optional<Ue> ue = station.Choose())
        {
            const double rateMbps = radio.RateMbps(*ue, slot);
            station.Transmit(*ue, rateMbps);
            // A real stack calls these two when the acknowledgement comes, however late.
            station.Deliver(*ue, rateMbps);
            station.Observe({*ue, slot, rateMbps});
        }
        station.EndSlot();
    }

    const RunResult result = station.Finish();
    if (result.answer)
    {
        std::cout << "UE " << *result.answer << " is best\n";
    }
    for (const UeResult& ue : result.ues)
    {
        std::cout << "UE " << ue.ue << " had " << ue.share << " of the slots\n";
    }
}
