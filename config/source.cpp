#include "config/source.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>
#include <thread>
#include <vector>

namespace parley::config {
namespace {

using Clock = std::chrono::steady_clock;

class Descriptor {
 public:
  explicit Descriptor(int number) : number_{number} {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (number_ >= 0) close(number_);
  }
  [[nodiscard]] int get() const { return number_; }

 private:
  int number_;
};

[[noreturn]] void refuse(std::string_view verb, std::string_view what, int error) {
  throw Refusal{fmt::format("cannot {} '{:.1000}': {}", verb, what, std::generic_category().message(error))};
}

void check_deadline(Clock::time_point deadline, std::string_view what) {
  if (Clock::now() < deadline) return;
  throw Refusal{
      fmt::format("'{}' did not end within the limit of {} seconds", what, kMaxCommandTime.count())};
}

std::string read_all(const Descriptor& input, std::string_view what, Clock::time_point deadline) {
  std::string text;
  std::array<char, 16384> chunk{};
  while (text.size() <= kMaxFileSize) {
    check_deadline(deadline, what);
    pollfd request{.fd = input.get(), .events = POLLIN, .revents = 0};
    if (poll(&request, 1, 1000) <= 0) continue;
    const auto count = read(input.get(), chunk.data(), chunk.size());
    if (count == 0) return text;
    if (count > 0) {
      text.append(chunk.data(), count);
    } else if (errno != EINTR && errno != EAGAIN) {
      refuse("read", what, errno);
    }
  }
  throw Refusal{fmt::format("'{}' is larger than the limit of {} MiB", what, kMaxFileSize / kMebibyte)};
}

/// Blanks separate words. Within a command that is all in double quotes, single quotes hold a word together.
std::vector<std::string> split_words(std::string_view command) {
  const bool has_quoting = command.size() > 1 && command.starts_with('"') && command.ends_with('"');
  if (has_quoting) command = command.substr(1, command.size() - 2);
  std::vector<std::string> words;
  bool quoted = false;
  bool in_word = false;
  for (const char c : command) {
    const bool separates = !quoted && (c == ' ' || c == '\t');
    if (!separates && !in_word) words.emplace_back();
    in_word = !separates;
    if (has_quoting && c == '\'') {
      quoted = !quoted;
    } else if (in_word) {
      words.back() += c;
    }
  }
  return words;
}

/// A running program, which is killed unless it has ended.
class Child {
 public:
  Child(std::string_view command, const Descriptor& output) : command_{command} {
    std::vector<std::string> words = split_words(command);
    if (words.empty()) throw Refusal{"the command is empty"};
    std::vector<char*> argv(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) argv[i] = words[i].data();
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output.get(), STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    const int error = posix_spawnp(&id_, argv[0], &actions, nullptr, argv.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error == ENOENT)
      throw Missing{fmt::format("cannot run '{:.1000}': there is no such program", command)};
    if (error != 0) refuse("run", command, error);
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() {
    if (id_ == 0) return;
    kill(id_, SIGKILL);
    waitpid(id_, nullptr, 0);
  }

  int await_status(Clock::time_point deadline) {
    int status = 0;
    while (waitpid(id_, &status, WNOHANG) == 0) {
      check_deadline(deadline, command_);
      std::this_thread::sleep_for(std::chrono::milliseconds{1});
    }
    id_ = 0;
    if (WIFSIGNALED(status))
      throw Refusal{fmt::format("'{}' was ended by signal {}", command_, WTERMSIG(status))};
    return WEXITSTATUS(status);
  }

 private:
  std::string_view command_;
  pid_t id_ = 0;
};

}  // namespace

bool is_missing(const std::filesystem::path& path) {
  std::error_code error;
  return std::filesystem::status(path, error).type() == std::filesystem::file_type::not_found;
}

std::string read_file(const std::filesystem::path& path) {
  const Descriptor file{open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)};
  if (file.get() < 0 && (errno == ENOENT || errno == ENOTDIR))
    throw Missing{fmt::format("cannot read '{:.1000}': there is no such file", path.native())};
  if (file.get() < 0) refuse("read", path.native(), errno);
  return read_all(file, path.native(), Clock::now() + kMaxCommandTime);
}

Output command_output(std::string_view command) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) refuse("run", command, errno);
  const Descriptor input{ends[0]};
  Child child{command, Descriptor{ends[1]}};
  const auto deadline = Clock::now() + kMaxCommandTime;
  return {read_all(input, command, deadline), child.await_status(deadline)};
}

}  // namespace parley::config
