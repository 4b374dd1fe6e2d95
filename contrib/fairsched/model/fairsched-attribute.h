// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "ns3/attribute.h"
#include "ns3/object-base.h"

#include <functional>

namespace ns3
{

/// An accessor that does what `inner` does, and after each change calls `onChange`.
template <typename Owner>
Ptr<const AttributeAccessor>
MakeFairschedWatchedAccessor(Ptr<const AttributeAccessor> inner,
                             std::function<void(Owner&)> onChange)
{
    struct Watched : AttributeAccessor
    {
        bool Set(ObjectBase* object, const AttributeValue& value) const override
        {
            if (!inner->Set(object, value))
            {
                return false;
            }
            onChange(dynamic_cast<Owner&>(*object));
            return true;
        }

        bool Get(const ObjectBase* object, AttributeValue& value) const override
        {
            return inner->Get(object, value);
        }

        bool HasGetter() const override
        {
            return inner->HasGetter();
        }

        bool HasSetter() const override
        {
            return inner->HasSetter();
        }

        Ptr<const AttributeAccessor> inner;
        std::function<void(Owner&)> onChange;
    };

    const auto watched = Create<Watched>();
    watched->inner = inner;
    watched->onChange = std::move(onChange);
    return watched;
}

} // namespace ns3
