namespace {

struct Vec3 {
  float x, y, z;

  __device__ Vec3 operator+(Vec3 other) const { return {x + other.x, y + other.y, z + other.z}; }
  __device__ Vec3 operator-(Vec3 other) const { return {x - other.x, y - other.y, z - other.z}; }
  __device__ Vec3 operator*(Vec3 other) const { return {x * other.x, y * other.y, z * other.z}; }
  __device__ Vec3 operator*(float factor) const { return {x * factor, y * factor, z * factor}; }
  __device__ float dot(Vec3 other) const { return x * other.x + y * other.y + z * other.z; }
  __device__ Vec3 unit() const { return *this * (1.0f / sqrtf(dot(*this))); }
};

enum class Material : unsigned { matte, metal, light };

struct Sphere {
  Vec3 center;
  float radius;
  Vec3 color;
  Material material;
  float fuzz;
};

struct Random {
  unsigned state;

  __device__ float next() {
    state = state * 1664525u + 1013904223u;
    return static_cast<float>(state >> 8) * (1.0f / 8388608.0f) - 1.0f;
  }

  __device__ Vec3 direction() { return Vec3{next(), next(), next()}.unit(); }
};

__device__ const Sphere* hit(const Sphere* spheres, int count, Vec3 origin, Vec3 direction, float& least) {
  const Sphere* nearest = nullptr;
  for (int i = 0; i < count; ++i) {
    const Sphere& sphere = spheres[i];
    const Vec3 offset = origin - sphere.center;
    const float b = offset.dot(direction);
    const float discriminant = b * b - offset.dot(offset) + sphere.radius * sphere.radius;
    if (discriminant > 0.0f) {
      const float distance = -b - sqrtf(discriminant);
      if (distance > 0.01f && (nearest == nullptr || distance < least)) {
        nearest = &sphere;
        least = distance;
      }
    }
  }
  return nearest;
}

__device__ Vec3 trace(const Sphere* spheres, int count, Vec3 direction, int bounces, Random& random) {
  Vec3 origin{0.0f, 0.0f, 0.0f};
  Vec3 tint{1.0f, 1.0f, 1.0f};
  for (int bounce = 0; bounce < bounces; ++bounce) {
    float distance = 0.0f;
    const Sphere* sphere = hit(spheres, count, origin, direction, distance);
    if (sphere == nullptr) return tint * Vec3{0.6f, 0.7f, 0.9f};
    origin = origin + direction * distance;
    tint = tint * sphere->color;
    const Vec3 normal = (origin - sphere->center).unit();
    switch (sphere->material) {
      case Material::matte: direction = normal * 1.01f + random.direction(); break;
      case Material::metal:
        direction = direction - normal * (2.0f * direction.dot(normal)) + random.direction() * sphere->fuzz;
        break;
      case Material::light: return tint;
    }
    direction = direction.unit();
  }
  return {0.0f, 0.0f, 0.0f};
}

}  // namespace

extern "C" __global__ void path_tracer(int size, int paths, int bounces, const Sphere* __restrict__ spheres,
                                       size_t count, Vec3* __restrict__ image, size_t) {
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= size || col >= size) return;
  const int pixel = row * size + col;
  Random random{pixel * 2654435761u};
  const float step = 2.0f / size;
  Vec3 sum{0.0f, 0.0f, 0.0f};
  for (int path = 0; path < paths; ++path) {
    const float x = (col + 0.5f * random.next()) * step - 1.0f;
    const float y = 1.0f - (row + 0.5f * random.next()) * step;
    sum = sum + trace(spheres, count, Vec3{x, y, -1.5f}.unit(), bounces, random);
  }
  image[pixel] = sum * (1.0f / paths);
}
