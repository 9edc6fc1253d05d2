/* Checks what MPI delivers against what each rank works out for itself, in every mode of sending
 * and in every collective. It prints a line for each wrong result, and then a count of the checks.
 *
 * With the argument "plain" it leaves out what SimGrid 3.32's own library gets wrong, so that
 * smpirun can vouch for the rest of it. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { untouched = 0x5a5a5a5a, rendezvousCount = 17000, mostRanks = 128 };

static int isPlain;
static int checks;
static int wrong;

/* The case at hand. */
static MPI_Comm comm;
static int rank;
static int size;
static int count;
static int root;
static int inPlace;
static int blocks;
static int commutes;
static int stride;
static MPI_Datatype type;
static MPI_Op op;
static MPI_Request request;
static unsigned* sent;
static unsigned* got;
static int capacity;

static MPI_Datatype gapped;
static MPI_Op ownSum;
static MPI_Op composition;

static void check(const char* what, int isRight) {
  ++checks;
  if (!isRight && wrong++ < 3) {
    printf(
        "WRONG %s: rank %d of %d, count %d, root %d, in place %d, blocks %d, commutes %d, "
        "stride %d\n",
        what, rank, size, count, root, inPlace, blocks, commutes, stride);
  }
}

/* Element `index` of what one rank has for another. Its upper half is odd, so that no composition
 * forgets an operand. */
static unsigned value(int from, int to, int index) {
  return (from * 2654435761U + to * 40503U + index * 7919U + from * from) | 0x10000U;
}

/* Without commuting, the halves of a value are the a and b of x -> ax + b. */
static unsigned combined(unsigned lower, unsigned higher) {
  return commutes
             ? lower + higher
             : (lower >> 16) * (higher >> 16) << 16 | (((lower >> 16) * higher + lower) & 0xffff);
}

static void combineAll(void* lower, void* higher, int* length, MPI_Datatype* unused) {
  (void)unused;
  for (int at = 0; at < *length * stride; at += stride) {
    ((unsigned*)higher)[at] = combined(((unsigned*)lower)[at], ((unsigned*)higher)[at]);
  }
}

static void reset(void) {
  memset(sent, 0x5a, sizeof(unsigned) * capacity * stride);
  memset(got, 0x5a, sizeof(unsigned) * capacity * stride);
}

static void allocate(int elements) {
  capacity = elements + 1;
  free(sent);
  free(got);
  sent = malloc(sizeof(unsigned) * capacity * stride);
  got = malloc(sizeof(unsigned) * capacity * stride);
  reset();
}

static void fill(unsigned* data, int start, int length, int from, int to) {
  for (int index = 0; index < length; ++index) {
    data[(start + index) * stride] = value(from, to, index);
  }
}

/* Tells whether `got` holds that block, and nothing in its gaps. */
static int holds(int start, int length, int from, int to) {
  int isRight = 1;
  for (int index = 0; index < length; ++index) {
    const unsigned* element = got + (start + index) * stride;
    isRight &= element[0] == value(from, to, index) && (stride == 1 || element[1] == untouched);
  }
  return isRight;
}

static int holdsReduction(int length, int ranks, int to) {
  int isRight = 1;
  for (int index = 0; index < length; ++index) {
    unsigned expected = value(0, to, index);
    for (int from = 1; from < ranks; ++from) {
      expected = combined(expected, value(from, to, index));
    }
    isRight &= got[index * stride] == expected && (stride == 1 || got[index * 2 + 1] == untouched);
  }
  return isRight;
}

static int isUntouched(int index) { return got[index * stride] == untouched; }

#define CALL(blocking, nonBlocking, ...)   \
  (blocks                                  \
       ? MPI_##blocking(__VA_ARGS__, comm) \
       : (MPI_##nonBlocking(__VA_ARGS__, comm, &request), MPI_Wait(&request, MPI_STATUS_IGNORE)))

/* Uneven blocks have three sizes, none among them, and lie backwards with a gap after each. */
static int counts[mostRanks];
static int starts[mostRanks];

static void layOut(int isEven, int shift) {
  for (int other = 0; other < size; ++other) {
    counts[other] = isEven ? count : (other + shift) % 3 * count / 2;
    starts[other] = isEven ? other * count : (size - 1 - other) * (count + 1);
  }
  reset();
}

static int holdsBlocks(int isEven, int to) {
  int isRight = !isEven || isUntouched(size * count);
  for (int from = 0; from < size; ++from) {
    isRight &= holds(starts[from], counts[from], from, to) &&
               (isEven || isUntouched(starts[from] + counts[from]));
  }
  return isRight;
}

/* Puts this rank's block where the call takes it from, and gives the call's first argument. */
static void* ownBlock(int isInPlace) {
  fill(isInPlace ? got : sent, isInPlace ? starts[rank] : 0, counts[rank], rank, 0);
  return isInPlace ? MPI_IN_PLACE : sent;
}

static void checkGathers(int isEven) {
  layOut(isEven, 1);
  void* own = ownBlock(inPlace && rank == root);
  void* all = rank == root ? got : NULL;
  isEven ? CALL(Gather, Igather, own, count, type, all, count, type, root)
         : CALL(Gatherv, Igatherv, own, counts[rank], type, all, counts, starts, type, root);
  check(isEven ? "gather" : "gatherv", rank != root || holdsBlocks(isEven, 0));

  reset();
  own = ownBlock(inPlace);
  isEven ? CALL(Allgather, Iallgather, own, count, type, got, count, type)
         : CALL(Allgatherv, Iallgatherv, own, counts[rank], type, got, counts, starts, type);
  check(isEven ? "allgather" : "allgatherv", holdsBlocks(isEven, 0));
}

static void checkScatter(int isEven) {
  layOut(isEven, 2);
  for (int to = 0; to < size && rank == root; ++to) {
    fill(sent, starts[to], counts[to], root, to);
  }
  void* all = rank == root ? sent : NULL;
  void* own = inPlace && rank == root ? MPI_IN_PLACE : got;
  isEven ? CALL(Scatter, Iscatter, all, count, type, own, count, type, root)
         : CALL(Scatterv, Iscatterv, all, counts, starts, type, own, counts[rank], type, root);
  check(isEven ? "scatter" : "scatterv",
        (own == MPI_IN_PLACE || holds(0, counts[rank], root, rank)) && isUntouched(counts[rank]));
}

/* The three forms are those of MPI_Alltoall, MPI_Alltoallv and MPI_Alltoallw. */
static void checkAllToAll(int form) {
  int offsets[mostRanks];
  MPI_Datatype types[mostRanks];
  layOut(form == 0, rank);
  for (int to = 0; to < size; ++to) {
    fill(inPlace ? got : sent, starts[to], counts[to], rank, to);
    offsets[to] = starts[to] * stride * (int)sizeof(unsigned);
    types[to] = type;
  }
  void* own = inPlace ? MPI_IN_PLACE : sent;
  if (form == 0) {
    CALL(Alltoall, Ialltoall, own, count, type, got, count, type);
  } else if (form == 1) {
    CALL(Alltoallv, Ialltoallv, own, counts, starts, type, got, counts, starts, type);
  } else {
    CALL(Alltoallw, Ialltoallw, own, counts, offsets, types, got, counts, offsets, types);
  }
  check(form == 0 ? "alltoall" : "alltoallv or w", holdsBlocks(form == 0, rank));
}

static void checkReduceScatter(int isEven) {
  layOut(isEven, 1);
  for (int to = 0, start = 0; to < size; start += counts[to++]) {
    fill(inPlace ? got : sent, start, counts[to], rank, to);
  }
  void* own = inPlace ? MPI_IN_PLACE : sent;
  isEven ? CALL(Reduce_scatter_block, Ireduce_scatter_block, own, got, count, type, op)
         : CALL(Reduce_scatter, Ireduce_scatter, own, got, counts, type, op);
  check("reduce_scatter",
        holdsReduction(counts[rank], size, rank) && (inPlace || isUntouched(counts[rank])));
}

static void* operand(int isInPlace) {
  reset();
  fill(isInPlace ? got : sent, 0, count, rank, 0);
  return isInPlace ? MPI_IN_PLACE : sent;
}

static void checkOneBlockEach(void) {
  allocate(count);
  fill(got, 0, rank == root ? count : 0, root, 0);
  CALL(Bcast, Ibcast, got, count, type, root);
  check("bcast", holds(0, count, root, 0) && isUntouched(count));

  void* own = operand(inPlace && rank == root);
  CALL(Reduce, Ireduce, own, rank == root ? got : NULL, count, type, op, root);
  check("reduce", rank != root || holdsReduction(count, size, 0));
  own = operand(inPlace);
  CALL(Allreduce, Iallreduce, own, got, count, type, op);
  check("allreduce", holdsReduction(count, size, 0) && isUntouched(count));
  own = operand(inPlace);
  CALL(Scan, Iscan, own, got, count, type, op);
  check("scan", holdsReduction(count, rank + 1, 0));
  own = operand(inPlace);
  CALL(Exscan, Iexscan, own, got, count, type, op);
  check("exscan", rank == 0 || holdsReduction(count, rank, 0));
}

static void checkBlocksForAll(void) {
  allocate(size * (count + 1));
  for (int isEven = 0; isEven < 2; ++isEven) {
    checkGathers(isEven);
    checkScatter(isEven);
    checkReduceScatter(isEven);
  }
  for (int form = 0; form < 3; ++form) {
    checkAllToAll(form);
  }
}

/* The ranks share one clock, so none may leave before the root has come. */
static void checkBarrier(void) {
  usleep(rank == root ? 1000 : 0);
  double came = MPI_Wtime();
  blocks ? MPI_Barrier(comm)
         : (MPI_Ibarrier(comm, &request), MPI_Wait(&request, MPI_STATUS_IGNORE));
  const double left = MPI_Wtime();
  MPI_Bcast(&came, 1, MPI_DOUBLE, root, comm);
  check("barrier", left >= came);
}

/* Each of the four bits of `variant` turns one thing from the ordinary. */
static void choose(int variant) {
  inPlace = variant & 1;
  blocks = !(variant & 2);
  commutes = !(variant & 4);
  stride = variant & 8 && count * size < 7000 ? 2 : 1; /* SMPI is slow to copy round gaps. */
  type = stride == 1 ? MPI_UNSIGNED : gapped;
  op = !commutes ? composition : stride == 1 ? MPI_SUM : ownSum;
}

/* The counts lie on both sides of every size at which an algorithm changes. The more ranks there
 * are, the fewer variants each count gets, and they differ from one number of ranks to the next. */
static void checkCollectives(void) {
  static const int sizes[] = {0, 1, 5, 130, 2100, rendezvousCount};
  const int variants = isPlain || size > 17 ? 1 : size <= 3 ? 16 : 3;
  for (int at = 0; at < 6; ++at) {
    for (int turn = 0; turn < variants; ++turn) {
      count = sizes[at];
      root = (size - 1 + at + turn * 3) % size;
      choose(isPlain ? 0 : (size + 7 * at + 5 * turn) % 16);
      checkOneBlockEach();
      if (size * size * count <= (isPlain ? 2000 : size <= 17 ? 700000 : 60000)) {
        checkBlocksForAll();
      }
      checkBarrier();
    }
  }
}

static int next(void) { return (rank + 1) % size; }
static int previous(void) { return (rank + size - 1) % size; }

static int tells(const MPI_Status* status, int source, int tag, int length) {
  int counted = -1;
  MPI_Get_count(status, type, &counted);
  return status->MPI_SOURCE == source && status->MPI_TAG == tag && counted == length;
}

/* Ends two requests in one of MPI's nine ways, and gives the status of the first. */
static MPI_Status finishBoth(int way, MPI_Request* both) {
  MPI_Status statuses[2];
  MPI_Status first;
  int indices[2];
  for (int left = 2, done = 0; left > 0; left -= done) {
    indices[0] = 2 - left;
    indices[1] = 1;
    done = 1;
    if (way == 0) {
      MPI_Wait(both + indices[0], statuses);
    } else if (way == 1) {
      MPI_Waitall(2, both, statuses);
      done = 2;
    } else if (way == 2) {
      MPI_Waitany(2, both, indices, statuses);
    } else if (way == 3) {
      MPI_Test(both + indices[0], &done, statuses);
    } else if (way == 4) {
      MPI_Waitsome(2, both, &done, indices, statuses);
    } else if (way == 5) {
      MPI_Testall(2, both, &done, statuses);
      done *= 2;
    } else if (way == 6) {
      MPI_Testany(2, both, indices, &done, statuses);
    } else if (way == 7) {
      MPI_Testsome(2, both, &done, indices, statuses);
    } else {
      MPI_Request_get_status(both[indices[0]], &done, statuses);
      done ? MPI_Wait(both + indices[0], MPI_STATUS_IGNORE) : 0;
    }
    first = done > 0 && indices[0] == 0 ? statuses[0] : first;
  }
  return first;
}

/* Round the ring: four modes, each blocking, non-blocking, and persistent with two starts. */
static void checkMode(int mode, int form, int way) {
  int (*const now[])(const void*, int, MPI_Datatype, int, int, MPI_Comm) = {MPI_Send, MPI_Ssend,
                                                                            MPI_Bsend, MPI_Rsend};
  int (*const later[][4])(const void*, int, MPI_Datatype, int, int, MPI_Comm, MPI_Request*) = {
      {MPI_Isend, MPI_Issend, MPI_Ibsend, MPI_Irsend},
      {MPI_Send_init, MPI_Ssend_init, MPI_Bsend_init, MPI_Rsend_init}};
  MPI_Request both[2];
  if (form == 2) {
    MPI_Recv_init(got, count + 1, type, previous(), mode, comm, both);
    later[1][mode](sent, count, type, next(), mode, comm, both + 1);
  }
  for (int round = 0; round < (form == 2 ? 2 : 1); ++round) {
    reset();
    fill(sent, 0, count, rank, round);
    form == 2 ? MPI_Start(both) : MPI_Irecv(got, count + 1, type, previous(), mode, comm, both);
    if (mode == 3) {
      MPI_Barrier(comm);
    }
    MPI_Status status;
    if (form == 0) {
      now[mode](sent, count, type, next(), mode, comm);
      MPI_Wait(both, &status);
    } else {
      form == 2 ? MPI_Startall(1, both + 1)
                : later[0][mode](sent, count, type, next(), mode, comm, both + 1);
      status = finishBoth(way, both);
    }
    check("a mode of sending", holds(0, count, previous(), round) && isUntouched(count) &&
                                   tells(&status, previous(), mode, count));
  }
  if (form == 2) {
    MPI_Request_free(both);
    MPI_Request_free(both + 1);
  }
}

static void checkSendrecv(void) {
  MPI_Status status;
  reset();
  fill(sent, 0, count, rank, 0);
  MPI_Sendrecv(sent, count, type, next(), 1, got, count, type, previous(), 1, comm, &status);
  check("sendrecv", holds(0, count, previous(), 0) && tells(&status, previous(), 1, count));
  MPI_Sendrecv_replace(got, count, type, previous(), 2, next(), MPI_ANY_TAG, comm, &status);
  check("sendrecv_replace", holds(0, count, rank, 0) && tells(&status, next(), 2, count));
  MPI_Sendrecv(sent, count, type, MPI_PROC_NULL, 0, got, count, type, MPI_PROC_NULL, 0, comm,
               &status);
  check("no process", holds(0, count, rank, 0) && tells(&status, MPI_PROC_NULL, MPI_ANY_TAG, 0));
}

/* Long, short and synchronous messages meet long and short receives, with and without wildcards.
 * They must pair up in order, whether the receives come first, last, or after a probe. */
static void checkOrder(int when) {
  enum { messages = 6, room = rendezvousCount };
  static const int lengths[messages] = {room, 1, 2, 3, room, 0};
  static const int rooms[messages] = {room, 1, room, 3, room, 9};
  MPI_Request requests[2 * messages];
  MPI_Status statuses[2 * messages];
  allocate(messages * room);
  for (int phase = 0; phase < 2; ++phase) {
    for (int at = 0; at < messages && phase == (when == 0); ++at) {
      fill(sent, at * room, lengths[at], rank, at);
      (at == 3 ? MPI_Issend : MPI_Isend)(sent + at * room * stride, lengths[at], type, next(),
                                         at / 3, comm, requests + messages + at);
    }
    for (int at = 0; at < messages && phase == (when != 0); ++at) {
      const int source = at % 2 == 0 ? previous() : MPI_ANY_SOURCE;
      const int tag = at % 4 < 2 ? MPI_ANY_TAG : at / 3;
      if (when == 2) {
        MPI_Probe(source, tag, comm, statuses);
        check("probe", tells(statuses, previous(), at / 3, lengths[at]));
      }
      MPI_Irecv(got + at * room * stride, rooms[at], type, source, tag, comm, requests + at);
    }
    MPI_Barrier(comm);
  }
  MPI_Waitall(2 * messages, requests, statuses);
  for (int at = 0; at < messages; ++at) {
    check("order", holds(at * room, lengths[at], previous(), at) &&
                       tells(statuses + at, previous(), at / 3, lengths[at]));
  }
}

/* A receive takes nothing of another tag or communicator, and one that is cancelled takes nothing.
 */
static void checkSelection(void) {
  MPI_Comm twin;
  MPI_Comm_dup(comm, &twin);
  MPI_Status status;
  int flag = 0;
  int numbers[] = {10, 11, 12, 0, 0, 0};
  MPI_Irecv(numbers + 3, 1, MPI_INT, MPI_ANY_SOURCE, 3, comm, &request);
  MPI_Cancel(&request);
  MPI_Wait(&request, &status);
  MPI_Test_cancelled(&status, &flag);
  check("cancel", flag);
  if (!isPlain) {
    MPI_Isend(numbers + 2, 1, MPI_INT, next(), 1, comm, &request);
    MPI_Cancel(&request);
    MPI_Wait(&request, &status);
    MPI_Test_cancelled(&status, &flag);
    check("cancel a send", flag);
  }
  MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, twin, &flag, &status);
  check("iprobe", !flag);
  MPI_Barrier(comm);
  for (int at = 0; at < 3; ++at) {
    MPI_Bsend(numbers + at, 1, MPI_INT, next(), at / 2 + 1, at == 0 ? twin : comm);
  }
  while (!flag) {
    MPI_Iprobe(previous(), 2, comm, &flag, &status);
  }
  for (int at = 2; at >= 0; --at) {
    MPI_Recv(numbers + 3 + at, 1, MPI_INT, previous(), at / 2 + 1, at == 0 ? twin : comm, &status);
    check("selection", numbers[3 + at] == 10 + at);
  }
  MPI_Comm_free(&twin);
}

static void checkMessages(void) {
  static const int sizes[] = {0, 3, rendezvousCount};
  for (int at = isPlain; at < (size <= 17 ? 3 : 2); ++at) {
    count = sizes[at];
    choose(isPlain ? 0 : (size + at) % 2 * 8);
    allocate(count + 1);
    for (int turn = 0; turn < 12; ++turn) {
      checkMode(turn % 4, turn / 4, (turn + at + size) % (isPlain ? 4 : 9));
    }
    if (!isPlain || size > 1) {
      checkSendrecv();
    }
  }
  choose(0);
  for (int when = 0; when < 3; ++when) {
    checkOrder(when);
  }
  checkSelection();
}

static void checkWindows(void) {
  int window[3] = {rank, -1, 0};
  int fetched = -1;
  const int one = 1;
  MPI_Win win;
  MPI_Win_create(window, sizeof window, sizeof(int), MPI_INFO_NULL, comm, &win);
  MPI_Win_fence(0, win);
  MPI_Get(&fetched, 1, MPI_INT, next(), 0, 1, MPI_INT, win);
  MPI_Put(&rank, 1, MPI_INT, next(), 1, 1, MPI_INT, win);
  MPI_Accumulate(&one, 1, MPI_INT, 0, 2, 1, MPI_INT, MPI_SUM, win);
  MPI_Win_fence(MPI_MODE_NOSUCCEED, win);
  check("fence", fetched == next() && window[1] == previous() && window[2] == (rank ? 0 : size));
  MPI_Win_lock(MPI_LOCK_EXCLUSIVE, previous(), 0, win);
  MPI_Rget(&fetched, 1, MPI_INT, previous(), 0, 1, MPI_INT, win, &request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  check("rget", fetched == previous());
  MPI_Win_unlock(previous(), win);
  MPI_Barrier(comm);
  MPI_Win_free(&win);
}

/* Two collectives and a receive go on while their objects are freed and the rank does other things.
 */
static void checkOverlap(void) {
  count = 3;
  choose(12);
  allocate(3 * count);
  MPI_Comm twin;
  MPI_Datatype ownType;
  MPI_Op ownOp;
  MPI_Request requests[3];
  MPI_Comm_dup(comm, &twin);
  MPI_Type_create_resized(MPI_UNSIGNED, 0, 2 * sizeof(unsigned), &ownType);
  MPI_Type_commit(&ownType);
  MPI_Op_create(combineAll, 0, &ownOp);
  fill(sent, 0, count, rank, 0);
  fill(got, count, rank == 0 ? count : 0, 0, 0);
  MPI_Iallreduce(sent, got, count, ownType, ownOp, twin, requests);
  MPI_Ibcast(got + count * stride, count, ownType, 0, twin, requests + 1);
  MPI_Irecv(got + 2 * count * stride, count, ownType, previous(), 0, comm, requests + 2);
  MPI_Request_free(requests + 2);
  MPI_Type_free(&ownType);
  MPI_Op_free(&ownOp);
  MPI_Comm_free(&twin);
  MPI_Ssend(sent, count, type, next(), 0, comm);
  if (rank % 2 == 0) {
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
  }
  MPI_Comm_dup(comm, &twin);
  MPI_Comm_free(&twin);
  MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
  MPI_Barrier(comm);
  check("overlap", holdsReduction(count, size, 0) && holds(count, count, 0, 0) &&
                       holds(2 * count, count, previous(), 0));
}

static void checkAllOn(MPI_Comm chosen) {
  comm = chosen;
  MPI_Comm_rank(comm, &rank);
  MPI_Comm_size(comm, &size);
  checkMessages();
  if (isPlain && size > 17) {
    /* Where all ranks send to all, smpirun's time grows with the fourth power of their number. */
    count = 5;
    root = size / 2;
    checkOneBlockEach();
    checkBarrier();
    return;
  }
  checkCollectives();
  checkWindows();
  if (!isPlain) {
    checkOverlap();
  }
}

int main(int argc, char** argv) {
  static char attached[1 << 20];
  MPI_Init(&argc, &argv);
  isPlain = argc > 1 && strcmp(argv[1], "plain") == 0;
  MPI_Buffer_attach(attached, sizeof attached);
  MPI_Type_create_resized(MPI_UNSIGNED, 0, 2 * sizeof(unsigned), &gapped);
  MPI_Type_commit(&gapped);
  MPI_Op_create(combineAll, 1, &ownSum);
  MPI_Op_create(combineAll, 0, &composition);

  checkAllOn(MPI_COMM_WORLD);
  const int isFirst = rank == 0;
  if (size % 8 == 5) {
    /* Two communicators at once, in which the ranks run backwards. */
    MPI_Comm half;
    MPI_Comm_split(MPI_COMM_WORLD, rank % 2, -rank, &half);
    checkAllOn(half);
    MPI_Comm_free(&half);
  }

  const int own[] = {checks, wrong};
  int all[2];
  MPI_Reduce(own, all, 2, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD);
  if (isFirst) {
    printf("%d checks, %d wrong\n", all[0], all[1]);
  }
  MPI_Finalize();
  return 0;
}
