/* By Zeller's congruence: 0 for Saturday to 6 for Friday, or -1 when there is no such date. */
int day_of_week(int year, int month, int day)
{
    int last = 31;
    int century;

    if (year < 1 || year > 9999 || month < 1 || month > 12)
        return -1;
    if (month == 2)
        last = (year % 4 == 0 && year % 100 != 0) || year % 400 == 0 ? 29 : 28;
    else if (month == 4 || month == 6 || month == 9 || month == 11)
        last = 30;
    if (day < 1 || day > last)
        return -1;
    if (month < 3) {
        month += 12;
        year -= 1;
    }
    century = year / 100;
    year %= 100;
    return (day + 13 * (month + 1) / 5 + year + year / 4 + century / 4 + 5 * century) % 7;
}
