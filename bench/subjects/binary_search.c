struct table {
    int keys[8];
};

/* The index of `key` among the first `count` keys, which rise, or -1. */
int binary_search(const struct table *table, int count, int key)
{
    int low = 0;
    int high;

    if (count < 1 || count > 8)
        return -1;
    high = count - 1;
    while (low <= high) {
        int middle = low + (high - low) / 2;
        if (table->keys[middle] == key)
            return middle;
        if (table->keys[middle] < key)
            low = middle + 1;
        else
            high = middle - 1;
    }
    return -1;
}
