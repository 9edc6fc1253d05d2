/* An ordinary MPI program. Every rank sends to every other, and then rank 0 times a byte's round
 * trip to each. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

static int wrongArrivals(int rank, int size) {
  int* sent = calloc(size, sizeof(int));
  int* received = calloc(size, sizeof(int));
  for (int other = 0; other < size; ++other) {
    sent[other] = rank * size + other;
  }
  MPI_Alltoall(sent, 1, MPI_INT, received, 1, MPI_INT, MPI_COMM_WORLD);
  int wrong = 0;
  for (int other = 0; other < size; ++other) {
    wrong += received[other] != other * size + rank;
  }
  free(sent);
  free(received);
  return wrong;
}

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  int rank = 0;
  int size = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  const int wrongHere = wrongArrivals(rank, size);
  int wrong = 0;
  MPI_Allreduce(&wrongHere, &wrong, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);

  char host[MPI_MAX_PROCESSOR_NAME] = "";
  int length = 0;
  char byte = 0;
  if (rank == 0) {
    printf("host,seconds,wrong\n");
    for (int other = 1; other < size; ++other) {
      MPI_Recv(host, sizeof host, MPI_CHAR, other, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
      const double start = MPI_Wtime();
      MPI_Send(&byte, 1, MPI_CHAR, other, 1, MPI_COMM_WORLD);
      MPI_Recv(&byte, 1, MPI_CHAR, other, 1, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
      printf("%s,%.9f,%d\n", host, MPI_Wtime() - start, wrong);
    }
  } else {
    MPI_Get_processor_name(host, &length);
    MPI_Send(host, sizeof host, MPI_CHAR, 0, 0, MPI_COMM_WORLD);
    MPI_Recv(&byte, 1, MPI_CHAR, 0, 1, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Send(&byte, 1, MPI_CHAR, 0, 1, MPI_COMM_WORLD);
  }
  MPI_Finalize();
  return 0;
}
