// Heap storage without the standard library, whose inline functions the kernels must not call.
#pragma once

#include <cstddef>

namespace hoshi::kernels::HOSHI_TARGET {

/// A default-initialised array on the heap.
template <class T>
class Buffer {
 public:
  explicit Buffer(std::size_t size) : items_(new T[size]) {}
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer() { delete[] items_; }

  T* data() { return items_; }
  T& operator[](std::size_t index) { return items_[index]; }
  const T& operator[](std::size_t index) const { return items_[index]; }

 private:
  T* items_;
};

/// One object on the heap.
template <class T>
class HeapObject {
 public:
  template <class... Arguments>
  explicit HeapObject(Arguments&... arguments) : item_(new T(arguments...)) {}
  HeapObject(const HeapObject&) = delete;
  HeapObject& operator=(const HeapObject&) = delete;
  ~HeapObject() { delete item_; }

  T* operator->() { return item_; }

 private:
  T* item_;
};

}  // namespace hoshi::kernels::HOSHI_TARGET
