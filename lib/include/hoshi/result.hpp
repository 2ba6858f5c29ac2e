// Errors, and Result, which holds a value or an error.
#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <variant>

namespace hoshi {

/// What went wrong, for a program to test. Later releases may add kinds.
enum class ErrorKind : std::uint8_t {
  invalid_argument,  ///< A setting or a value is out of range, or contradicts another.
  invalid_position,  ///< Stones are off the board, share a point, or have no liberty.
  illegal_move,      ///< The rules forbid a move.
  malformed_input,   ///< A file or a text does not follow its format.
  limit_exceeded,    ///< An input is larger or deeper than the stated limit.
  unsupported,       ///< This release or this machine cannot do it.
  io,                ///< A file could not be read or written.
  engine,            ///< Another program did not start, stopped, or broke the protocol.
  damaged,           ///< An archive or a compressed file is cut short, or fails its checks.
};

/// Why a call failed.
struct Error {
  /// One line that says what is wrong, where, and what to do. It names a setting by its field, in
  /// backticks.
  std::string message;
  ErrorKind kind = ErrorKind::invalid_argument;
};

/// Thrown when the value of a failed Result is read.
class BadResult : public std::runtime_error {
 public:
  explicit BadResult(const Error& error) : std::runtime_error(error.message), kind_(error.kind) {}

  ErrorKind kind() const { return kind_; }

 private:
  ErrorKind kind_;
};

/// A value, or the Error that stands in its place. Test it, or read it and let it throw.
template <class T>
class [[nodiscard]] Result {
 public:
  Result(T value) : state_(std::in_place_index<0>, std::move(value)) {}
  Result(Error error) : state_(std::in_place_index<1>, std::move(error)) {}

  explicit operator bool() const { return state_.index() == 0; }

  /// The value; throws BadResult when there is none.
  const T& value() const& { return require(), std::get<0>(state_); }
  T& value() & { return require(), std::get<0>(state_); }
  T value() && { return require(), std::get<0>(std::move(state_)); }

  const T& operator*() const& { return value(); }
  T& operator*() & { return value(); }
  T operator*() && { return std::move(*this).value(); }
  const T* operator->() const { return &value(); }
  T* operator->() { return &value(); }

  /// The error of a failed result.
  const Error& error() const { return std::get<1>(state_); }

 private:
  void require() const {
    if (!*this) throw BadResult(error());
  }

  std::variant<T, Error> state_;
};

/// Success, or an Error.
template <>
class [[nodiscard]] Result<void> {
 public:
  Result() = default;
  Result(Error error) : error_(std::move(error)) {}

  explicit operator bool() const { return !error_; }

  /// Throws BadResult after a failure.
  void value() const {
    if (error_) throw BadResult(*error_);
  }

  const Error& error() const { return error_.value(); }

 private:
  std::optional<Error> error_;
};

}  // namespace hoshi
