#define N 3

struct system {
    double rows[N][N + 1]; /* The coefficients, then the right-hand side. */
};

static double magnitude(double x)
{
    return x < 0.0 ? -x : x;
}

/* Solves with partial pivoting, and leaves the unknowns in the last column. -1 when singular. */
int gaussian_elimination(struct system *s)
{
    for (int column = 0; column < N; column++) {
        int pivot = column;
        for (int row = column + 1; row < N; row++)
            if (magnitude(s->rows[row][column]) > magnitude(s->rows[pivot][column]))
                pivot = row;
        if (magnitude(s->rows[pivot][column]) < 1e-9)
            return -1;
        for (int k = column; pivot != column && k <= N; k++) {
            double held = s->rows[column][k];
            s->rows[column][k] = s->rows[pivot][k];
            s->rows[pivot][k] = held;
        }
        for (int row = column + 1; row < N; row++) {
            double factor = s->rows[row][column] / s->rows[column][column];
            for (int k = column; k <= N; k++)
                s->rows[row][k] -= factor * s->rows[column][k];
        }
    }
    for (int row = N - 1; row >= 0; row--) {
        for (int k = row + 1; k < N; k++)
            s->rows[row][N] -= s->rows[row][k] * s->rows[k][N];
        s->rows[row][N] /= s->rows[row][row];
    }
    return 0;
}
