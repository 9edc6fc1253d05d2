/* Does what its first argument names, for the tests and the benchmark of the mpi command. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char buffer[100000];

static void pingPong(int rank, int bytes) {
  for (int turn = 0; turn < 20 && rank < 2; ++turn) {
    if (turn % 2 == rank) {
      MPI_Send(buffer, bytes, MPI_CHAR, 1 - rank, 0, MPI_COMM_WORLD);
    } else {
      MPI_Recv(buffer, bytes, MPI_CHAR, 1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    }
  }
}

static void misbehave(const char* how) {
  if (strcmp(how, "crash") == 0) {
    *(volatile int*)NULL = 1;
  } else if (strcmp(how, "abort") == 0) {
    MPI_Abort(MPI_COMM_WORLD, 7);
  } else if (strcmp(how, "exit") == 0) {
    exit(5);
  } else if (strcmp(how, "wait") == 0) {
    MPI_Recv(buffer, 1, MPI_CHAR, 0, 99, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  } else if (strcmp(how, "probe") == 0) {
    MPI_Probe(0, 99, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  } else if (strcmp(how, "address") == 0) {
    MPI_Send(buffer, 1, MPI_CHAR, 99, 0, MPI_COMM_WORLD);
  }
}

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  const char* what = argv[1];
  if (strcmp(what, "ping-pong") == 0) {
    pingPong(rank, atoi(argv[2]));
  } else if (strcmp(what, "echo") == 0) {
    for (int word = 2; word < argc && rank == 0; ++word) {
      printf("[%s]", argv[word]);
    }
  } else if (strcmp(what, "compute") == 0) {
    for (volatile int step = 0; step < 5000000; ++step) {
    }
  } else if (strcmp(what, "watch") == 0) {
    while (MPI_Wtime() < 1e-4) {
    }
  } else {
    if (rank == 1) {
      misbehave(what);
    }
    int sum = 0;
    MPI_Allreduce(&rank, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  }
  MPI_Finalize();
  return strcmp(what, "return") == 0 ? 3 : 0;
}
