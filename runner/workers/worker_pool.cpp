#include "fabricsim/runner/workers/worker_pool.hpp"

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstring>
#include <deque>
#include <new>
#include <stdexcept>
#include <vector>

#include <fmt/core.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "fabricsim/base/error.hpp"

namespace fabricsim {
namespace {

enum class Ending { Done, Refused, Failed };

/// Comes before each result in a worker's pipe. The result of a failed trial is its message.
struct Header {
  std::size_t trial;
  std::size_t size;
  Ending ending;
};

/// The number of the next trial, in memory that all workers share.
class TrialCounter {
 public:
  TrialCounter()
      : memory_(mmap(nullptr, sizeof(std::size_t), PROT_READ | PROT_WRITE,
                     MAP_SHARED | MAP_ANONYMOUS, -1, 0)) {
    if (memory_ == MAP_FAILED) {
      throw std::bad_alloc();
    }
  }
  TrialCounter(const TrialCounter&) = delete;
  TrialCounter& operator=(const TrialCounter&) = delete;
  ~TrialCounter() { munmap(memory_, sizeof(std::size_t)); }

  std::size_t take() { return std::atomic_ref(*static_cast<std::size_t*>(memory_))++; }

 private:
  void* memory_;
};

void sendResult(const Descriptor& pipe, std::size_t trial, const std::string& result,
                Ending ending) {
  const Header header{trial, result.size(), ending};
  if (!pipe.writeAll(std::string(reinterpret_cast<const char*>(&header), sizeof header) + result)) {
    _exit(1);
  }
}

[[noreturn]] void work(const Descriptor& pipe, TrialCounter& counter, std::size_t count,
                       const TrialFunction& run) noexcept {
  std::size_t trial = 0;
  try {
    while ((trial = counter.take()) < count) {
      sendResult(pipe, trial, run(trial), Ending::Done);
    }
  } catch (const std::bad_alloc&) {
    sendResult(pipe, trial, "out of memory; try fewer --jobs or a smaller network", Ending::Failed);
  } catch (const InputError& error) {
    sendResult(pipe, trial, error.what(), Ending::Refused);
  } catch (const std::exception& error) {
    sendResult(pipe, trial, error.what(), Ending::Failed);
  }
  _exit(0);  // The parent's destructors and buffers are not this process's to run or flush.
}

/// A forked process and its pipe. Destroying it kills the process.
class Worker {
 public:
  template <typename Body>
  explicit Worker(Body body) {
    Pipe pipe;
    const pid_t parent = getpid();
    process_ = checkedCall(fork(), "cannot start a worker; try fewer --jobs");
    if (process_ == 0) {
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      if (getppid() != parent) {
        _exit(1);
      }
      body(pipe.writing);
    }
    pipe_ = std::move(pipe.reading);
  }
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker() {
    if (running()) {
      kill(process_, SIGKILL);
      waitpid(process_, nullptr, 0);
    }
  }

  bool running() const { return pipe_.get() >= 0; }
  int descriptor() const { return pipe_.get(); }

  /// Reads what the worker has sent, and hands on each whole result.
  void receive(const ResultHandler& onEnd) {
    if (!pipe_.readInto(inbox_)) {
      reap();
      return;
    }
    std::string_view rest = inbox_;
    while (rest.size() >= sizeof(Header)) {
      Header header{};
      std::memcpy(&header, rest.data(), sizeof header);
      if (rest.size() < sizeof(Header) + header.size) {
        break;
      }
      std::string result(rest.substr(sizeof(Header), header.size));
      if (header.ending == Ending::Refused) {
        throw InputError("{}", result);
      }
      if (header.ending == Ending::Failed) {
        throw std::runtime_error(result);
      }
      onEnd(header.trial, std::move(result));
      rest.remove_prefix(sizeof(Header) + header.size);
    }
    inbox_.erase(0, inbox_.size() - rest.size());
  }

 private:
  void reap() {
    pipe_ = Descriptor();
    int status = 0;
    waitpid(process_, &status, 0);
    if (WIFSIGNALED(status)) {
      const int signal = WTERMSIG(status);
      throw std::runtime_error(fmt::format(
          "worker {} died of signal {} ({}), so the run has no result{}", process_, signal,
          strsignal(signal), signal == SIGKILL ? "; if memory ran out, try fewer --jobs" : ""));
    }
    if (WEXITSTATUS(status) != 0) {
      throw std::runtime_error(
          fmt::format("worker {} died with exit status {}, so the run has no result", process_,
                      WEXITSTATUS(status)));
    }
  }

  pid_t process_;
  Descriptor pipe_;
  std::string inbox_;
};

}  // namespace

void runInWorkers(std::size_t count, int jobs, const TrialFunction& run,
                  const ResultHandler& onEnd) {
  const StopSignals signals;
  TrialCounter counter;
  std::deque<Worker> workers;
  std::fflush(nullptr);
  while (workers.size() < std::min<std::size_t>(jobs, count)) {
    workers.emplace_back([&](const Descriptor& pipe) {
      signals.releaseInWorker();
      work(pipe, counter, count, run);
    });
  }

  std::vector<bool> ended(count);
  const ResultHandler noteEnd = [&](std::size_t trial, std::string result) {
    ended[trial] = true;
    onEnd(trial, std::move(result));
  };
  while (std::ranges::any_of(workers, &Worker::running)) {
    std::vector<pollfd> watched;
    watched.reserve(workers.size() + 1);
    for (const Worker& worker : workers) {
      watched.push_back({worker.descriptor(), POLLIN});
    }
    watched.push_back({signals.descriptor(), POLLIN});
    checkedCall(TEMP_FAILURE_RETRY(poll(watched.data(), watched.size(), -1)),
                "cannot wait for the workers");
    if (watched.back().revents != 0) {
      signals.throwPending();
    }
    for (std::size_t index = 0; index < workers.size(); ++index) {
      if (watched[index].revents != 0) {
        workers[index].receive(noteEnd);
      }
    }
  }
  if (const auto left = std::find(ended.begin(), ended.end(), false); left != ended.end()) {
    throw std::runtime_error(fmt::format(
        "a worker left trial {} unfinished, so the run has no result", left - ended.begin()));
  }
}

}  // namespace fabricsim
