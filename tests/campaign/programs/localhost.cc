// SPDX-License-Identifier: GPL-2.0-only

// Preloaded into Slurm's programs, to keep them on the loopback interface of any machine.

#include <dlfcn.h>
#include <netdb.h>
#include <unistd.h>

#include <cstdio>

/// The daemons listen on every interface, or else on the address of the host's name.
extern "C" int
gethostname(char* name, size_t length) noexcept
{
    std::snprintf(name, length, "localhost");
    return 0;
}

/// With AI_ADDRCONFIG, not even localhost is found on a machine that has no network.
extern "C" int
getaddrinfo(const char* node, const char* service, const addrinfo* hints, addrinfo** result)
{
    addrinfo plain = hints != nullptr ? *hints : addrinfo{};
    plain.ai_flags &= ~AI_ADDRCONFIG;
    const auto next = reinterpret_cast<decltype(&getaddrinfo)>(dlsym(RTLD_NEXT, "getaddrinfo"));
    return next(node, service, &plain, result);
}
