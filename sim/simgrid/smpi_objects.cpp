#include "fabricsim/sim/simgrid/smpi_objects.hpp"

#include <xbt/config.hpp>
#include <xbt/log.h>

XBT_LOG_EXTERNAL_CATEGORY(smpi_pmpi);

// SimGrid exports these members, but does not install their headers. MPI's own calls give neither
// a communicator's identity nor a way to keep an object that the program has freed.
// NOLINTBEGIN(readability-identifier-naming)
namespace simgrid::smpi {

class Group {
 public:
  aid_t actor(int rank) const;
  int rank(aid_t actor) const;
};

class Comm {
 public:
  int id() const;
  int rank() const;
  Group* group();
  void ref();
  static void unref(Comm* comm);
};

class Datatype {
 public:
  void ref();
  static void unref(Datatype* type);
  static int copy(const void* from, int fromCount, Datatype* fromType, void* to, int toCount,
                  Datatype* toType);
};

class Op {
 public:
  void apply(const void* lower, void* higher, const int* count, Datatype* type) const;
  void ref();
  static void unref(Op** op);
};

class Request {
 public:
  static Request* recv_init(void* buffer, int count, Datatype* type, int from, int tag, Comm* comm);
  static void unref(Request** request);
};

}  // namespace simgrid::smpi
// NOLINTEND(readability-identifier-naming)

namespace fabricsim::mpi {
namespace {

// If we named MPI_COMM_WORLD or MPI_BYTE, the linker would move them into our executable, and the
// program would be left with SimGrid's unused originals.
MPI_Comm worldComm() {
  static const auto* const world = static_cast<MPI_Comm*>(dlsym(RTLD_DEFAULT, "MPI_COMM_WORLD"));
  return *world;
}

MPI_Datatype byteType() {
  static auto* const type = static_cast<MPI_Datatype>(dlsym(RTLD_DEFAULT, "smpi_MPI_BYTE"));
  return type;
}

}  // namespace

int CallError::report() const {
  if (!reason.empty()) {
    XBT_CWARN(smpi_pmpi, "%s", reason.c_str());
  }
  return code;
}

void checkCode(int code) {
  if (code != MPI_SUCCESS) {
    throw CallError{code};
  }
}

void timeComputing(bool isOn) {
  static const bool counts = simgrid::config::get_value<bool>("smpi/simulate-computation");
  if (counts) {
    isOn ? smpi_bench_begin() : smpi_bench_end();
  }
}

int worldRank() { return worldComm()->rank(); }

Communicator::Communicator(MPI_Comm comm) {
  checkCode(PMPI_Comm_rank(comm, &rank_));
  PMPI_Comm_size(comm, &size_);
  comm->ref();
  comm_ = {comm, SMPI_Comm::unref};
}

int Communicator::id() const { return comm_->id(); }

int Communicator::worldRankOf(int rank) const {
  return worldComm()->group()->rank(comm_->group()->actor(rank));
}

void Communicator::checkRank(int rank, std::string_view role, int code) const {
  if (rank < 0 || rank >= size_) {
    throw CallError{code, fmt::format("{} is {}, and the communicator has the ranks 0 to {}", role,
                                      rank, size_ - 1)};
  }
}

Buffer::Buffer(const void* start, std::ptrdiff_t count, MPI_Datatype type) {
  int size = 0;
  checkCode(PMPI_Pack_size(0, type, worldComm(), &size));  // Only a committed type passes.
  PMPI_Type_size(type, &size);
  PMPI_Type_get_extent(type, &lowerBound_, &extent_);
  int unused = 0;
  int combiner = 0;
  PMPI_Type_get_envelope(type, &unused, &unused, &unused, &combiner);
  elementBytes_ = size;
  isPlain_ = (combiner == MPI_COMBINER_NAMED || combiner == MPI_COMBINER_CONTIGUOUS) &&
             lowerBound_ == 0 && extent_ == size;
  type->ref();
  type_ = {type, SMPI_Datatype::unref};
  if (start == MPI_IN_PLACE) {
    throw CallError{MPI_ERR_BUFFER, "MPI_IN_PLACE is not allowed there"};
  }
  start_ = start == MPI_BOTTOM ? nullptr : static_cast<std::byte*>(const_cast<void*>(start));
  count_ = at(0, count).count_;
}

Buffer Buffer::at(std::ptrdiff_t displacement, std::ptrdiff_t count) const {
  if (count < 0) {
    throw CallError{MPI_ERR_COUNT, fmt::format("a count is {}", count)};
  }
  if (start_ == nullptr && isPlain_ && count * elementBytes_ > 0) {
    throw CallError{MPI_ERR_BUFFER, fmt::format("a buffer of {} elements is null", count)};
  }
  Buffer part = *this;
  part.start_ += displacement * extent_;
  part.count_ = count;
  return part;
}

/// SMPI counts bytes in an int, and misplaces the later elements of some types with gaps.
void Buffer::copy(std::byte* packed, std::size_t count, bool packs) const {
  const std::size_t atOnce = isPlain_ ? std::max<std::size_t>(1, (1U << 30U) / elementBytes_) : 1;
  for (std::size_t first = 0; first < count; first += atOnce) {
    const auto elements = static_cast<int>(std::min(atOnce, count - first));
    const int size = elements * static_cast<int>(elementBytes_);
    std::byte* inMemory = start_ + static_cast<std::ptrdiff_t>(first) * extent_;
    std::byte* inPayload = packed + first * elementBytes_;
    packs ? SMPI_Datatype::copy(inMemory, elements, type_.get(), inPayload, size, byteType())
          : SMPI_Datatype::copy(inPayload, size, byteType(), inMemory, elements, type_.get());
  }
}

Payload Buffer::pack() const {
  if (bytes() == 0) {
    return {};
  }
  Payload payload(bytes());
  copy(payload.data(), count_, true);
  return payload;
}

void Buffer::unpack(const Payload& payload) const {
  if (const std::size_t size = std::min(payload.size(), bytes()); size > 0) {
    const std::size_t whole = size / elementBytes_;
    copy(payload.data(), whole, false);
    if (const std::size_t rest = size % elementBytes_; rest > 0) {
      const Buffer last = at(static_cast<std::ptrdiff_t>(whole), 1);
      const Payload element = last.pack();
      std::copy_n(payload.data() + size - rest, rest, element.data());
      last.copy(element.data(), 1, false);
    }
  }
  if (payload.size() > bytes()) {
    throw CallError{MPI_ERR_TRUNCATE, fmt::format("a message of {} bytes came for a buffer of {}",
                                                  payload.size(), bytes())};
  }
}

Reduction Buffer::reductionBy(MPI_Op op) const {
  checkCode(callNested(PMPI_Reduce_local, nullptr, nullptr, 0, type_.get(), op));
  int commutes = 0;
  PMPI_Op_commutative(op, &commutes);
  op->ref();
  const std::shared_ptr<SMPI_Op> kept(op, [](MPI_Op last) { SMPI_Op::unref(&last); });
  return {elementBytes_, commutes != 0, [*this, kept](const Payload& lower, const Payload& higher) {
            return lower.size() == 0 ? lower : combine(*kept, lower, higher);
          }};
}

Payload Buffer::combine(const SMPI_Op& op, const Payload& lower, const Payload& higher) const {
  const auto count = static_cast<int>(lower.size() / elementBytes_);
  if (isPlain_) {
    Payload result = Payload::joined({higher});
    op.apply(lower.data(), result.data(), &count, type_.get());
    return result;
  }
  // The program's function expects the gaps.
  std::vector<std::byte> memory(2 * extent_ * count);
  Buffer both = *this;
  both.start_ = memory.data() - lowerBound_;
  const Buffer first = both.at(0, count);
  const Buffer second = both.at(count, count);
  first.unpack(lower);
  second.unpack(higher);
  op.apply(first.start_, second.start_, &count, type_.get());
  return second.pack();
}

MPI_Request makeHandle() {
  return SMPI_Request::recv_init(nullptr, 0, byteType(), MPI_PROC_NULL, 0, worldComm());
}

void freeHandle(MPI_Request& handle) { SMPI_Request::unref(&handle); }

}  // namespace fabricsim::mpi
