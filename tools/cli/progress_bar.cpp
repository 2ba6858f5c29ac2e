#include "progress_bar.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <string>

#include "interrupt.hpp"
#include "output.hpp"

namespace hoshi::cli {
namespace {

std::size_t terminal_width() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

/// Overwrites the terminal's line. Blanks wipe it, as not every terminal knows escape codes.
void draw(const std::string& line) {
  const std::size_t width = terminal_width() - 1;
  std::fputs(fmt::format("\r{0:{1}.{1}}\r", line, width).c_str(), stderr);
}

}  // namespace

ProgressBar::ProgressBar(std::uint64_t total)
    : total_(total), on_terminal_(isatty(STDERR_FILENO) != 0) {}

ProgressBar::~ProgressBar() {
  if (last_drawn_ != start_) draw("");
}

ProgressCallback ProgressBar::callback() {
  catch_interrupts();
  return [this](std::uint64_t done, std::uint64_t total) {
    if (total_ == 0) start_ = last_drawn_ = Clock::now();  // Counting the work is no part of it.
    total_ = total;
    if (total > 0) show(done);
    return !was_interrupted();
  };
}

void ProgressBar::show(std::uint64_t done) {
  if (!on_terminal_ || done == 0) return;
  const Clock::time_point now = Clock::now();
  if (now - last_drawn_ < std::chrono::milliseconds(100)) return;
  last_drawn_ = now;

  constexpr int width = 30;
  const double share = std::min(1.0, static_cast<double>(done) / static_cast<double>(total_));
  const double seconds = std::chrono::duration<double>(now - start_).count();
  const std::string line =
      fmt::format("[{:.<{}}] {:3.0f}%  {} of {}  {:.0f} s left",
                  std::string(static_cast<int>(share * width), '#'), width, 100 * share,
                  grouped(done), grouped(total_), seconds * (1 - share) / share);
  draw(line);
}

}  // namespace hoshi::cli
