/* An ordinary MPI program. It transposes a square matrix whose rows are shared among the ranks, as
 * a parallel FFT does, and checks the result. Its argument is the side of each rank's blocks. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  int rank = 0;
  int size = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  const int side = argc > 1 ? atoi(argv[1]) : 16;
  const int block = side * side;
  const int order = side * size;

  /* Block b holds this rank's rows of the columns that rank b will get. */
  double* sent = calloc((size_t)block * size, sizeof(double));
  double* received = calloc((size_t)block * size, sizeof(double));
  for (int at = 0; at < block * size; ++at) {
    const int row = rank * side + at % block / side;
    const int column = at / block * side + at % side;
    sent[at] = (double)row * order + column;
  }

  const double start = MPI_Wtime();
  MPI_Alltoall(sent, block, MPI_DOUBLE, received, block, MPI_DOUBLE, MPI_COMM_WORLD);
  const double secondsHere = MPI_Wtime() - start;
  double seconds = 0;
  MPI_Reduce(&secondsHere, &seconds, 1, MPI_DOUBLE, MPI_MAX, 0, MPI_COMM_WORLD);

  int wrongHere = 0;
  for (int at = 0; at < block * size; ++at) {
    const int row = at / block * side + at % block / side;
    const int column = rank * side + at % side;
    wrongHere += received[at] != (double)row * order + column;
  }
  int wrong = 0;
  MPI_Allreduce(&wrongHere, &wrong, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  if (rank == 0) {
    printf("transposed %d x %d in %.2f us, %d wrong\n", order, order, 1e6 * seconds, wrong);
  }
  free(sent);
  free(received);
  MPI_Finalize();
  return wrong > 0;
}
