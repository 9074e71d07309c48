/* A unit with its own main, which never returns. */
int button_pressed(void);
void lamp_set(int on);

int main(void)
{
    int on = 0;
    for (;;) {
        if (button_pressed())
            on = !on;
        lamp_set(on);
    }
}
