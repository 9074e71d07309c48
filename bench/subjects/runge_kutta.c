static double slope(double t, double y)
{
    return t - 0.5 * y;
}

/* y at `end`, for y' = slope(t, y), by classical fourth-order Runge-Kutta steps. */
double runge_kutta(double t, double y, double end, int steps)
{
    double h;

    if (steps < 1 || steps > 8 || end <= t)
        return y;
    h = (end - t) / steps;
    for (int i = 0; i < steps; i++) {
        double k1 = slope(t, y);
        double k2 = slope(t + h / 2.0, y + h * k1 / 2.0);
        double k3 = slope(t + h / 2.0, y + h * k2 / 2.0);
        double k4 = slope(t + h, y + h * k3);
        y += h * (k1 + 2.0 * k2 + 2.0 * k3 + k4) / 6.0;
        t += h;
    }
    return y;
}
