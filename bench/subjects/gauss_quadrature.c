static double curve(double x)
{
    return x * x * x - 2.0 * x + 1.0 / (2.0 + x * x);
}

/* The integral of `curve` by Gauss-Legendre quadrature with 1 to 3 points, or 0. */
double gauss_quadrature(double from, double to, int points)
{
    double middle = (from + to) / 2.0;
    double half = (to - from) / 2.0;
    double offset;

    if (points < 1 || points > 3)
        return 0.0;
    if (points == 1)
        return 2.0 * half * curve(middle);
    if (points == 2) {
        offset = half * 0.5773502691896257;
        return half * (curve(middle - offset) + curve(middle + offset));
    }
    offset = half * 0.7745966692414834;
    return half * (8.0 * curve(middle) + 5.0 * (curve(middle - offset) + curve(middle + offset))) / 9.0;
}
