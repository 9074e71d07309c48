struct matrix {
    double cells[2][2];
};

static double magnitude(double x)
{
    return x < 0.0 ? -x : x;
}

/* The eigenvalue of the largest magnitude, by power iteration. */
double power_iteration(const struct matrix *m, double tolerance)
{
    double x = 1.0;
    double y = 1.0;
    double value = 0.0;

    for (int round = 0; round < 8; round++) {
        double next_x = m->cells[0][0] * x + m->cells[0][1] * y;
        double next_y = m->cells[1][0] * x + m->cells[1][1] * y;
        double largest = magnitude(next_x) >= magnitude(next_y) ? next_x : next_y;
        if (largest == 0.0)
            return 0.0;
        x = next_x / largest;
        y = next_y / largest;
        if (magnitude(largest - value) < tolerance)
            return largest;
        value = largest;
    }
    return value;
}
