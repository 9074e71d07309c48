static double curve(double x)
{
    return 4.0 / (1.0 + x * x);
}

/* The integral of `curve` by Simpson's rule over an even number of strips, or 0. */
double simpson(double from, double to, int strips)
{
    double width;
    double sum;

    if (strips < 2 || strips > 16 || strips % 2 != 0)
        return 0.0;
    width = (to - from) / strips;
    sum = curve(from) + curve(to);
    for (int i = 1; i < strips; i++)
        sum += (i % 2 == 1 ? 4.0 : 2.0) * curve(from + i * width);
    return sum * width / 3.0;
}
