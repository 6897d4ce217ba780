// C++ that needs parameters, variables, stacks and calls.
#include "common.cuh"

struct Record {
  char tag;
  double scale;
  short steps[5];
  int* out;
};

__device__ __noinline__ Record advance(Record record, int i) {
  record.steps[i % 5] += record.tag;
  record.scale *= 2;
  return record;
}

KERNEL by_value(char bias, Record record) {
  const int i = thread_index();
  const Record next = advance(record, i);
  record.out[i] = bias + next.scale * next.steps[i % 3] + record.steps[i % 5];
}

extern "C" {
__constant__ int weights[4];
__constant__ short primes[2][3] = {{2, 3, 5}, {-7, 11}};
__device__ int squares[5] = {0, 1, 4, 9, 16};
__device__ int* middle = &squares[2];
__device__ const char* words[] = {"zero", "one"};
__device__ unsigned visits = 100;
}

KERNEL variables(int* out) {
  const int i = thread_index();
  store_rows(out, weights[i % 4], primes[i % 2][i % 3], middle[i % 5 - 2], words[i % 2][i % 3]);
  atomicAdd(&visits, 1);
}

__device__ unsigned fibonacci(unsigned n) {
  return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

// Each frame reads the frames of its callers.
struct Link {
  unsigned digit;
  const Link* next;
};

__device__ __noinline__ unsigned reverse_digits(unsigned n, const Link* higher) {
  const Link link{n % 10, higher};
  if (n >= 10) return reverse_digits(n / 10, &link);
  unsigned result = 0, scale = 1;
  for (const Link* at = &link; at; at = at->next, scale *= 10) result += at->digit * scale;
  return result;
}

KERNEL recursion(unsigned* out) {
  store_rows(out, fibonacci(thread_index() % 11), reverse_digits(thread_index() * 37, nullptr));
}

struct Shape {
  __device__ virtual int area() const { return 0; }
};
struct Square : Shape {
  __device__ explicit Square(int side) : side(side) {}
  __device__ int area() const override { return side * side; }
  int side;
};
struct Strip : Shape {
  __device__ explicit Strip(int length) : length(length) {}
  __device__ int area() const override { return 3 * length; }
  int length;
};

__device__ __noinline__ int area_of(const Shape& shape) {
  return shape.area();
}

__device__ int plus(int a, int b) {
  return a + b;
}
__device__ int minus(int a, int b) {
  return a - b;
}
__device__ int times(int a, int b) {
  return a * b;
}
__device__ int (*operations[])(int, int) = {plus, minus, times};

KERNEL indirect_calls(int* out) {
  const int i = thread_index();
  const Square square(i);
  const Strip strip(i);
  const Shape* shapes[] = {&square, &strip};
  store_rows(out, area_of(*shapes[i % 2]), operations[i % 3](i, 7));
}

// Threads of one warp take different cases, and stop at different times.
KERNEL interpret(const unsigned char* programs, int length, unsigned* out) {
  unsigned cells[8] = {1, 2, 3, 4, 5, 6, 7, 8};
  unsigned value = thread_index();
  for (int step = 0; step < length; ++step) {
    const unsigned code = programs[thread_index() * length + step];
    unsigned& cell = cells[code / 8 % 8];
    switch (code % 8) {
      case 0: value += cell; break;
      case 1: value *= cell; break;
      case 2: value ^= cell << 9; break;
      case 3: cell = value; break;
      case 4: value = value >> 3 | value << 29; break;
      case 5: value -= code; break;
      case 6: step += value & 1; break;
      default: step += code > 200 ? length : 0;
    }
  }
  out[thread_index()] = value;
}
