// A pool of NumPy arrays, for the observations of the environment.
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
    free_list_->reserve(max_free);
  }

  AnyArray take() {
    auto buffer = std::make_unique<Buffer>(Buffer{free_list_});
    if (free_list_->empty()) {
      buffer->memory = detail::os::allocate_pages(bytes_);
      if (!buffer->memory) throw std::bad_alloc();
    } else {
      buffer->memory = std::move(free_list_->back());
      free_list_->pop_back();
    }
    const nanobind::capsule owner(buffer.get(), recycle);
    return {buffer.release()->memory.get(), sides_.size(), sides_.data(), owner, nullptr, type_};
  }

 private:
  using FreeList = std::vector<detail::os::Pages>;
  static constexpr std::size_t max_free = 2;

  struct Buffer {
    std::weak_ptr<FreeList> free_list;
    detail::os::Pages memory;
  };

  static void recycle(void* pointer) noexcept {
    const std::unique_ptr<Buffer> buffer(static_cast<Buffer*>(pointer));
    const auto free_list = buffer->free_list.lock();
    if (free_list && free_list->size() < max_free) free_list->push_back(std::move(buffer->memory));
  }

  std::vector<std::size_t> sides_;
  nanobind::dlpack::dtype type_;
  std::size_t bytes_;
  std::shared_ptr<FreeList> free_list_ = std::make_shared<FreeList>();
};

}  // namespace hoshi::python
