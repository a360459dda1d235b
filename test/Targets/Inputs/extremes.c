#include <math.h>
#include <stdio.h>

_Alignas(32) float numbers[6];
void core_0_2(void);

int main(void) {
  const float pairs[][2] = {{1, 2}, {-1, -2}, {0.0f, -0.0f}, {-0.0f, 0.0f}, {NAN, 3}, {3, NAN}};
  for (int i = 0; i < 6; ++i) {
    numbers[0] = pairs[i][0];
    numbers[1] = pairs[i][1];
    core_0_2();
    printf("%g %g: %g %g %g %g\n", numbers[0], numbers[1], numbers[2], numbers[3], numbers[4], numbers[5]);
  }
}
