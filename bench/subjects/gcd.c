/* The greatest common divisor, by Euclid's algorithm. */
long long gcd(int first, int second)
{
    long long a = first;
    long long b = second;

    if (a < 0)
        a = -a;
    if (b < 0)
        b = -b;
    while (b != 0) {
        long long rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}
