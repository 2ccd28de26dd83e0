#include "classad/arena.hpp"

#include <sys/mman.h>

#include <new>

namespace parley::classad {
namespace {

constexpr std::size_t kHugePage = std::size_t{2} << 20;

// A large pool's ads are read once and then visited at random, so page faults and misses of the address cache
// cost more than the work itself. Huge pages remove most of both.
class HugePages final : public std::pmr::memory_resource {
  static std::align_val_t alignment_for(std::size_t bytes, std::size_t alignment) {
    return std::align_val_t{bytes >= kHugePage ? kHugePage : alignment};
  }

  void* do_allocate(std::size_t bytes, std::size_t alignment) override {
    void* block = ::operator new(bytes, alignment_for(bytes, alignment));
    if (bytes >= kHugePage) madvise(block, bytes, MADV_HUGEPAGE);  // Only advice: without it all still works.
    return block;
  }

  void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override {
    ::operator delete(block, alignment_for(bytes, alignment));
  }

  [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override {
    return this == &other;
  }
};

}  // namespace

std::pmr::memory_resource* Arena::blocks() {
  static HugePages resource;
  return &resource;
}

}  // namespace parley::classad
