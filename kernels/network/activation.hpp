// The exponential function, the activations that are built on it, and pooling.
#pragma once

#include "hoshi_kernels/network.hpp"
#include "simd/floats.hpp"

namespace hoshi::kernels::HOSHI_TARGET::network {

using namespace floats;

/// Returns e^x to about two units in the last place, with x held within ±limit. A library's
/// exponential may round differently from one CPU to the next.
inline Floats exponential(Floats x, float limit) {
  x = min(broadcast(limit), max(broadcast(-limit), x));
  // e^x = 2^n × e^r. Adding `shifter` rounds n, and leaves it in the lowest bits with the bias of a
  // float's exponent.
  constexpr float shifter = 0x1.8p23F + 127;
  constexpr float log2_e = 1.44269504F;
  constexpr float ln2_high = 0x1.62e4p-1F;
  constexpr float ln2_low = 1.42860682e-6F;
  const Floats shifted = fma(x, broadcast(log2_e), broadcast(shifter));
  const Floats n = shifted - shifter;
  const Floats r = fma(n, broadcast(-ln2_low), fma(n, broadcast(-ln2_high), x));

  constexpr float taylor[]{1.F / 120, 1.F / 24, 1.F / 6, 1.F / 2, 1, 1};
  Floats sum = broadcast(1.F / 720);
  for (const float coefficient : taylor) sum = fma(sum, r, broadcast(coefficient));
  return sum * __builtin_bit_cast(Floats, __builtin_bit_cast(FloatBits, shifted) << 23);
}

inline void exponentiate(float* values, int panels) {
  for (int i = 0; i < panels * panel_lanes; i += float_lanes) {
    store(values + i, exponential(load(values + i), 80));
  }
}

/// A norm for the channels of one register.
template <Activation activation>
class Activator {
 public:
  Activator(const Norm& norm, int channel)
      : scale_(load(norm.scale + channel)), bias_(load(norm.bias + channel)) {
    if (norm.offset != nullptr) bias_ = fma(load(norm.offset + channel), scale_, bias_);
  }

  [[gnu::always_inline]] Floats operator()(const float* input) const {
    // Beyond this, both smooth activations are the rectifier to within a float's precision.
    constexpr float limit = 30;
    const Floats x = fma(load(input), scale_, bias_);
    if constexpr (activation == Activation::relu) {
      return max(Floats{}, x);
    } else if constexpr (activation == Activation::mish) {
      // tanh(ln(1 + e)) = n / (n + 2), where n = e (e + 2).
      const Floats e = exponential(x, limit);
      const Floats n = e * (e + 2);
      return x * (n / (n + 2));
    } else if constexpr (activation == Activation::silu) {
      return x / (1 + exponential(-x, limit));
    } else {
      return x;
    }
  }

 private:
  Floats scale_;
  Floats bias_;
};

/// Calls `work` with the norm's Activator for the register that begins at `channel`.
template <class Work>
void with_activator(const Norm& norm, int channel, Work work) {
  using enum Activation;
  switch (norm.activation) {
    case identity: return work(Activator<identity>(norm, channel));
    case relu: return work(Activator<relu>(norm, channel));
    case mish: return work(Activator<mish>(norm, channel));
    case silu: return work(Activator<silu>(norm, channel));
  }
}

/// Where a channel begins in an array of panels that lie `stride` floats apart.
constexpr int channel_offset(int channel, int stride) {
  return channel / panel_lanes * stride + channel % panel_lanes;
}

inline void pool(Shape shape, const Norm& norm, const float* input, float* sums, float* maxima) {
  const int stride = shape.rows * shape.columns * panel_lanes;
  for (int channel = 0; channel < norm.panels * panel_lanes; channel += float_lanes) {
    with_activator(norm, channel, [&](auto activate) {
      const float* const values = input + channel_offset(channel, stride);
      Floats sum{};
      Floats most = broadcast(-1);  // KataGo starts here too.
      for (int at = 0; at < stride; at += panel_lanes) {
        const Floats value = activate(values + at);
        sum += value;
        most = max(value, most);
      }
      store(sums + channel, sum);
      store(maxima + channel, most);
    });
  }
}

}  // namespace hoshi::kernels::HOSHI_TARGET::network
