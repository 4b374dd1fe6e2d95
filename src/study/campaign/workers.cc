// SPDX-License-Identifier: GPL-2.0-only

#include "study/campaign/workers.h"

#include "fairsched/base/input-error.h"
#include "study/process.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <memory>
#include <utility>
#include <vector>

namespace fairsched
{
namespace
{

constexpr int PROGRESS_PERIOD_MS = 100;

/// An array in memory that the workers and their parent all see.
template <typename T>
class Shared
{
  public:
    explicit Shared(std::size_t count)
        : m_bytes(count * sizeof(T)),
          m_memory(
              mmap(nullptr, m_bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0))
    {
        RequireCall(m_memory != MAP_FAILED, "cannot share memory with workers");
        std::uninitialized_value_construct_n(static_cast<T*>(m_memory), count);
    }

    Shared(const Shared&) = delete;

    ~Shared()
    {
        munmap(m_memory, m_bytes);
    }

    T& operator[](std::size_t index)
    {
        return static_cast<T*>(m_memory)[index];
    }

  private:
    std::size_t m_bytes;
    void* m_memory;
};

/// What a worker tells its parent.
struct WorkerState
{
    std::atomic<double> taskFraction{0};

    // The parent reads these once the worker has ended.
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
          m_states(plan.workers)
    {
    }

    ~Pool()
    {
        for (std::size_t worker = 0; worker < m_pids.size(); ++worker)
        {
            if (m_pipes[worker].fd >= 0)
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
        m_pipes.push_back({ends[0], POLLIN, 0});
    }

    void Wait()
    {
        for (std::size_t alive = m_pids.size(); alive > 0;)
        {
            const int ended = poll(m_pipes.data(), m_pipes.size(), PROGRESS_PERIOD_MS);
            double underWay = 0;
            for (std::size_t worker = 0; worker < m_pids.size(); ++worker)
            {
                underWay += m_states[worker].taskFraction;
                if (ended > 0 && m_pipes[worker].revents != 0)
                {
                    CheckEnd(m_states[worker], Reap(worker));
                    --alive;
                }
            }
            m_plan.onProgress(m_counts[0].done, underWay);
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
        WorkerState& state = m_states[worker];
        try
        {
            const NextTask next = [&] {
                state.taskFraction = 0;
                m_counts[0].done += state.task ? 1 : 0;
                const std::int64_t task = m_counts[0].taken++;
                return state.task = task < m_plan.tasks ? std::optional(task) : std::nullopt;
            };
            m_plan.work(worker, next, state.taskFraction);
            state.finished = true;
        }
        catch (const std::exception& error)
        {
            state.badInput = dynamic_cast<const InputError*>(&error) != nullptr;
            std::snprintf(state.error.data(), state.error.size(), "%s", error.what());
        }
    }

    int Reap(std::size_t worker)
    {
        int status = 0;
        waitpid(m_pids[worker], &status, 0);
        close(std::exchange(m_pipes[worker].fd, -1));
        return status;
    }

    void CheckEnd(const WorkerState& state, int status) const
    {
        if (state.finished)
        {
            return;
        }
        const std::string error = state.error.data();
        const std::string message = (state.task ? m_plan.describe(*state.task) + ": " : "") +
                                    (error.empty() ? "the worker " + DescribeExit(status) : error);
        if (state.badInput)
        {
            throw InputError(message);
        }
        throw std::runtime_error(message);
    }

    const WorkPlan& m_plan;
    Shared<Counts> m_counts{1};
    Shared<WorkerState> m_states;
    std::vector<pid_t> m_pids;
    std::vector<pollfd> m_pipes; ///< Each closes when its worker ends.
};

} // namespace

void
RunWorkers(const WorkPlan& plan)
{
    plan.onProgress(0, 0);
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
