// SPDX-License-Identifier: GPL-2.0-only

#include "study/campaign/workers.h"

#include "fairsched/base/input-error.h"
#include "study/campaign/shared.h"
#include "study/process.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <utility>
#include <vector>

namespace fairsched
{
namespace
{

constexpr int PROGRESS_PERIOD_MS = 100;

/// What a worker leaves for its parent to read once it has ended.
struct Testament
{
    std::optional<std::int64_t> task;
    bool finished = false;
    bool badInput = false;
    std::array<char, 4096> error{};
};

class Pool
{
  public:
    explicit Pool(const WorkPlan& plan)
        : m_plan(plan),
          m_testaments(plan.workers)
    {
    }

    ~Pool()
    {
        for (std::size_t worker = 0; worker < m_pids.size(); ++worker)
        {
            if (m_lifelines[worker].fd >= 0)
            {
                kill(m_pids[worker], SIGKILL);
                Reap(worker);
            }
        }
    }

    void Start(int worker)
    {
        std::array<int, 2> ends{};
        RequireCall(pipe2(ends.data(), O_CLOEXEC) == 0, "cannot start a worker");
        const pid_t pid = ForkChild();
        if (pid == 0)
        {
            Work(worker);
            std::fflush(nullptr);
            _exit(0);
        }
        close(ends[1]);
        m_pids.push_back(pid);
        m_lifelines.push_back({ends[0], POLLIN, 0});
    }

    void Wait()
    {
        for (std::size_t alive = m_pids.size(); alive > 0;)
        {
            const int ended = poll(m_lifelines.data(), m_lifelines.size(), PROGRESS_PERIOD_MS);
            for (std::size_t worker = 0; ended > 0 && worker < m_pids.size(); ++worker)
            {
                if (m_lifelines[worker].revents != 0)
                {
                    CheckEnd(m_testaments[worker], Reap(worker));
                    --alive;
                }
            }
            m_plan.onProgress(m_counts[0].done);
        }
    }

  private:
    struct Counts
    {
        std::atomic<std::int64_t> taken{0};
        std::atomic<std::int64_t> done{0};
    };

    void Work(int worker) noexcept
    {
        Testament& testament = m_testaments[worker];
        try
        {
            m_plan.work(worker, [&] {
                m_counts[0].done += testament.task ? 1 : 0;
                const std::int64_t task = m_counts[0].taken++;
                return testament.task = task < m_plan.tasks ? std::optional(task) : std::nullopt;
            });
            testament.finished = true;
        }
        catch (const std::exception& error)
        {
            testament.badInput = dynamic_cast<const InputError*>(&error) != nullptr;
            std::snprintf(testament.error.data(), testament.error.size(), "%s", error.what());
        }
    }

    int Reap(std::size_t worker)
    {
        int status = 0;
        waitpid(m_pids[worker], &status, 0);
        close(std::exchange(m_lifelines[worker].fd, -1));
        return status;
    }

    void CheckEnd(const Testament& testament, int status) const
    {
        if (testament.finished)
        {
            return;
        }
        const std::string error = testament.error.data();
        const std::string message =
            (testament.task ? m_plan.describe(*testament.task) + ": " : "") +
            (error.empty() ? "the worker " + DescribeExit(status) : error);
        if (testament.badInput)
        {
            throw InputError(message);
        }
        throw std::runtime_error(message);
    }

    const WorkPlan& m_plan;
    Shared<Counts> m_counts{1};
    Shared<Testament> m_testaments;
    std::vector<pid_t> m_pids;
    std::vector<pollfd> m_lifelines; ///< Each is a pipe that closes when its worker ends.
};

} // namespace

void
RunWorkers(const WorkPlan& plan)
{
    plan.onProgress(0);
    if (plan.workers == 0)
    {
        return;
    }
    Pool pool(plan);
    for (int worker = 0; worker < plan.workers; ++worker)
    {
        pool.Start(worker);
    }
    pool.Wait();
}

} // namespace fairsched
