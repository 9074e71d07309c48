enum triangle { NO_TRIANGLE, SCALENE, ISOSCELES, EQUILATERAL };

enum triangle triangle(short a, short b, short c)
{
    int equal = 0;

    if (a <= 0 || b <= 0 || c <= 0)
        return NO_TRIANGLE;
    if (a + b <= c || a + c <= b || b + c <= a)
        return NO_TRIANGLE;
    if (a == b)
        equal += 1;
    if (a == c)
        equal += 1;
    if (b == c)
        equal += 1;
    if (equal == 0)
        return SCALENE;
    return equal == 3 ? EQUILATERAL : ISOSCELES;
}
