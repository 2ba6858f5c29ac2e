// The conformance test of a library in this process.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>

#include <nlohmann/json.hpp>

#include "common/conform.hpp"
#include "conform/report.hpp"
#include "interruptible.hpp"
#include "records.hpp"

namespace hoshi::python {
namespace {

namespace nb = nanobind;
using namespace nb::literals;

/// An engine in this process. `respond(command, timeout)` returns "=", "?", "crash" or "hang", and
/// a text. It runs on the calling thread, so an exception such as KeyboardInterrupt passes through.
class PythonConnection final : public detail::gtp::Connection {
 public:
  explicit PythonConnection(nb::callable respond) : respond_(std::move(respond)) {}

  Result<void> start() override {
    is_running_ = true;
    return {};
  }
  void stop() override { is_running_ = false; }
  bool is_running() const override { return is_running_; }

  detail::gtp::GtpReply send(std::string_view command, detail::os::Seconds timeout) override {
    using Failure = detail::gtp::EngineFailure;
    const auto [status, text] =
        nb::cast<std::pair<std::string, std::string>>(respond_(command, timeout.count()));
    if (status == "=" || status == "?") return {{status == "=", text}};
    stop();
    return {{.success = false},
            Failure{status == "hang" ? Failure::Kind::hang : Failure::Kind::crash, text}};
  }

 private:
  nb::callable respond_;
  bool is_running_ = false;
};

/// The report as JSON and as text.
std::pair<std::string, std::string> test_library(nb::callable respond, const nb::kwargs& given) {
  PythonConnection connection(std::move(respond));
  const detail::conform::Report report =
      *test_engine(connection, common::read_conform_options(Keywords(given)));
  std::string text = summary_text(report);
  for (const detail::conform::Fault& fault : report.faults)
    text += '\n' + fault_text(fault, report);
  return {
      common::conform_json(report).dump(-1, ' ', true, nlohmann::json::error_handler_t::replace),
      text};
}

}  // namespace

void bind_conform(nb::module_& module) { module.def("conform", test_library); }

}  // namespace hoshi::python
