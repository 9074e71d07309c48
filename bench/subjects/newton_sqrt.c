/* The square root of x to within `tolerance`, by Newton's method, or -1 for bad arguments. */
double newton_sqrt(double x, double tolerance)
{
    double root = x > 1.0 ? x / 2.0 : 1.0;

    if (x < 0.0 || tolerance <= 0.0)
        return -1.0;
    for (int round = 0; round < 20; round++) {
        double error = root * root - x;
        if (error < tolerance && error > -tolerance)
            break;
        root = 0.5 * (root + x / root);
    }
    return root;
}
