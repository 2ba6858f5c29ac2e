#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <cstddef>
#include <memory>
#include <new>
#include <utility>
#include <vector>

#include "os/huge_pages.hpp"

namespace hoshi::python {

using AnyArray = nanobind::ndarray<nanobind::numpy, nanobind::c_contig>;

/// Arrays of one shape. The memory of one is used again once nothing refers to it any more, which
/// saves the page faults of fresh memory. The GIL guards it.
class ArrayPool {
 public:
  ArrayPool(std::vector<std::size_t> sides, nanobind::dlpack::dtype type)
      : sides_(std::move(sides)), type_(type), bytes_(type.bits / 8) {
    for (const std::size_t side : sides_) bytes_ *= side;
    spare_->reserve(most_spare);
  }

  AnyArray take() {
    auto loan = std::make_unique<Loan>(Loan{spare_});
    if (spare_->empty()) {
      loan->memory = detail::os::allocate_pages(bytes_);
      if (!loan->memory) throw std::bad_alloc();
    } else {
      loan->memory = std::move(spare_->back());
      spare_->pop_back();
    }
    const nanobind::capsule owner(loan.get(), give_back);
    return {loan.release()->memory.get(), sides_.size(), sides_.data(), owner, nullptr, type_};
  }

 private:
  using Spare = std::vector<detail::os::Pages>;
  static constexpr std::size_t most_spare = 2;

  struct Loan {
    std::weak_ptr<Spare> lender;
    detail::os::Pages memory;
  };

  static void give_back(void* pointer) noexcept {
    const std::unique_ptr<Loan> loan(static_cast<Loan*>(pointer));
    const auto spare = loan->lender.lock();
    if (spare && spare->size() < most_spare) spare->push_back(std::move(loan->memory));
  }

  std::vector<std::size_t> sides_;
  nanobind::dlpack::dtype type_;
  std::size_t bytes_;
  std::shared_ptr<Spare> spare_ = std::make_shared<Spare>();
};

}  // namespace hoshi::python
