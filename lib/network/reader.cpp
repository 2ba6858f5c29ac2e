// A file is a series of words, with each array of floats as "@BIN@" and its bytes. KataGo's
// cpp/neuralnet/desc.cpp defines their order.
#include "network/reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

#include "core/text.hpp"
#include "hoshi/layout.hpp"
#include "network/file_stream.hpp"
#include "network/panels.hpp"

namespace hoshi::detail::network {
namespace {

static_assert(std::endian::native == std::endian::little, "the file's floats are read in place");

/// The model versions at which the format changed.
namespace since {
constexpr int version_7_inputs = 8;
constexpr int named_activations = 11;
constexpr int output_units = 13;
constexpr int options_and_pass_layer = 15;
constexpr int head_options = 17;
}  // namespace since
constexpr int newest_version = 17;

constexpr int any_count = 0;

bool is_blank(char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; }

/// Throws BadResult at the first thing that is wrong.
class WeightsReader {
  using Activation = NetworkWeights::Activation;
  using Block = NetworkWeights::Block;
  using Convolution = NetworkWeights::Convolution;
  using Dense = NetworkWeights::Dense;
  using Norm = NetworkWeights::Norm;

 public:
  explicit WeightsReader(io::Input input) : stream_(std::move(input)) {}

  NetworkWeights read() {
    NetworkWeights network;
    read_header(network);
    read_trunk(network);
    read_policy_head(network);
    read_value_head(network);
    skip_blanks();
    if (stream_.peek()) damaged("more follows the last layer");
    network.name += fmt::format("@{:08x}", stream_.checksum());
    return network;
  }

 private:
  [[noreturn]] void damaged(std::string_view what) const {
    if (version_ == 0) {
      throw BadResult({"it is not a KataGo network: use one of its .bin.gz or .bin files",
                       ErrorKind::malformed_input});
    }
    throw BadResult({fmt::format("{}, at {}: copy or download it again", what, quote(part_)),
                     ErrorKind::malformed_input});
  }

  [[noreturn]] static void unsupported(std::string_view what) {
    throw BadResult({fmt::format("{}, which hoshi does not run: use the .bin.gz file of a "
                                 "convolutional network from g170 on, such as b18 or b28",
                                 what),
                     ErrorKind::unsupported});
  }

  [[noreturn]] static void too_large(std::string_view what, std::int64_t limit) {
    throw BadResult({fmt::format("it has more than {} {}: use a smaller network", limit, what),
                     ErrorKind::limit_exceeded});
  }

  void skip_blanks() {
    constexpr int most = 100;
    for (int count = 0; is_blank(stream_.peek().value_or(0)); ++count) {
      if (count == most) damaged("there is a long gap");
      stream_.skip();
    }
  }

  std::string word() {
    constexpr std::size_t longest = 200;
    skip_blanks();
    std::string text;
    for (std::optional<char> c; (c = stream_.peek()); stream_.skip()) {
      if (is_blank(*c)) return text;
      if (*c < '!' || *c > '~' || text.size() == longest) damaged("a word is expected");
      text += *c;
    }
    damaged("it is cut short");
  }

  template <class Number>
  Number number() {
    const std::string text = word();
    const auto value = parse_number<Number>(text);
    if (!value || !std::isfinite(*value)) damaged(quote(text) + " stands in place of a number");
    return *value;
  }

  float positive_number() {
    const auto value = number<float>();
    if (value <= 0) damaged(fmt::format("{} is not positive", value));
    return value;
  }

  int count(std::string_view what, int limit) {
    const auto value = number<std::int64_t>();
    if (value > limit) too_large(what, limit);
    if (value < 1) damaged(fmt::format("there are {} {}", value, what));
    return static_cast<int>(value);
  }

  int channels(int expected = any_count) {
    if (expected == any_count) return count("channels", max_channels);
    if (const auto found = number<std::int64_t>(); found != expected) {
      damaged(fmt::format("there are {} channels in place of {}", found, expected));
    }
    return expected;
  }

  /// An option is 0 unless the network has the feature.
  void refuse_option(std::string_view feature) {
    if (number<int>() != 0) unsupported(feature);
  }

  void refuse_reserved_options(int options) {
    for (int i = 0; i < options; ++i) refuse_option("it has an option of a later KataGo");
  }

  std::vector<float> floats(int size) {
    skip_blanks();
    std::array<char, 5> mark{};
    if (!stream_.read(mark)) damaged("it is cut short");
    if (std::string_view(mark.data(), mark.size()) != "@BIN@") {
      if (has_floats_) damaged("weights are expected");
      unsupported("its weights are text");
    }
    has_floats_ = true;

    std::vector<float> values(size);
    if (!stream_.read({reinterpret_cast<char*>(values.data()), values.size() * sizeof(float)})) {
      damaged("it is cut short");
    }
    if (!is_blank(stream_.peek().value_or(' '))) damaged("the weights run on past their end");
    require_finite(values);
    return values;
  }

  void require_finite(std::span<const float> values) const {
    if (!all_finite(values)) damaged("a weight is not finite");
  }

  void read_weights_of(Convolution& layer) {
    const int area = layer.side * layer.side;
    weights_ += area * padded(layer.inputs) * padded(layer.outputs);
    if (weights_ > max_weights) too_large("weights", max_weights);
    layer.weights = floats(area * layer.inputs * layer.outputs);
  }

  Convolution convolution(int largest_side, int inputs, int outputs = any_count) {
    part_ = word();
    const int side = number<int>();
    const int width = number<int>();
    if (side != width || side < 1 || side > largest_side || side % 2 == 0) {
      unsupported(fmt::format("{} has a {}x{} filter", quote(part_), side, width));
    }
    Convolution layer{side, channels(inputs), channels(outputs)};
    if (number<int>() != 1 || number<int>() != 1) unsupported(quote(part_) + " is dilated");
    read_weights_of(layer);
    return layer;
  }

  Convolution product(int inputs, int outputs = any_count) {
    part_ = word();
    Convolution layer{1, channels(inputs), channels(outputs)};
    read_weights_of(layer);
    return layer;
  }

  Activation activation() {
    part_ = word();
    if (version_ < since::named_activations) return Activation::relu;
    const std::string kind = word();
    if (kind == "ACTIVATION_IDENTITY") return Activation::identity;
    if (kind == "ACTIVATION_RELU") return Activation::relu;
    if (kind == "ACTIVATION_MISH") return Activation::mish;
    if (kind == "ACTIVATION_SILU") return Activation::silu;
    unsupported("it has the activation " + quote(kind));
  }

  /// Reads a batch normalisation and its activation.
  Norm norm(int size) {
    part_ = word();
    channels(size);
    const float epsilon = positive_number();
    const bool has_scale = number<int>() != 0;
    const bool has_bias = number<int>() != 0;
    const std::vector<float> mean = floats(size);
    const std::vector<float> variance = floats(size);
    Norm layer{has_scale ? floats(size) : std::vector<float>(size, 1),
               has_bias ? floats(size) : std::vector<float>(size)};
    for (int i = 0; i < size; ++i) {
      layer.scale[i] /= std::sqrt(variance[i] + epsilon);
      layer.bias[i] = std::fma(-mean[i], layer.scale[i], layer.bias[i]);
    }
    require_finite(layer.scale);
    require_finite(layer.bias);
    layer.activation = activation();
    return layer;
  }

  Dense biased(int inputs) {
    Dense layer{product(inputs)};
    part_ = word();
    layer.norm.scale.assign(layer.product.outputs, 1);
    layer.norm.bias = floats(channels(layer.product.outputs));
    return layer;
  }

  Dense activated(int inputs) {
    Dense layer = biased(inputs);
    layer.norm.activation = activation();
    return layer;
  }

  NetworkWeights::Pooling pooling(const Convolution& beside) {
    NetworkWeights::Pooling layers{convolution(beside.side, beside.inputs)};
    if (layers.convolution.side != beside.side) unsupported("a block mixes sizes of filter");
    layers.norm = norm(layers.convolution.outputs);
    layers.to_offsets = product(3 * layers.convolution.outputs, beside.outputs);
    return layers;
  }

  std::vector<Block> blocks(int size, int width, bool may_nest) {
    std::vector<Block> list(size);
    for (Block& block : list) {
      const std::string kind = word();
      const bool nested = may_nest && kind == "nested_bottleneck_block";
      if (!nested && kind != "ordinary_block" && kind != "gpool_block") {
        unsupported("it has a block of the kind " + quote(kind));
      }
      part_ = word();
      const int inner = nested ? count("blocks within a block", max_inner_blocks) : 0;
      block.first_norm = norm(width);
      block.first = convolution(3, width);
      if (kind == "gpool_block") block.pooling = pooling(block.first);
      block.inner = blocks(inner, block.first.outputs, false);
      block.last_norm = norm(block.first.outputs);
      block.last = convolution(3, block.first.outputs, width);
    }
    return list;
  }

  void read_header(NetworkWeights& network) {
    part_ = network.name = word();
    const int version = number<int>();
    const int planes = number<int>();
    const int globals = number<int>();
    if (version < since::version_7_inputs || version > newest_version) {
      unsupported(fmt::format("it has model version {}", version));
    }
    version_ = version;
    if (planes != katago_plane_count || globals != global_feature_count) {
      unsupported(fmt::format("it has {} input planes and {} global inputs", planes, globals));
    }
    if (version_ >= since::output_units) {
      std::array<float, 7> units{};
      for (float& unit : units) unit = positive_number();
      network.lead_unit = units[3];
    }
    if (version_ >= since::options_and_pass_layer) {
      refuse_option("it imitates players by their rank");
      refuse_option("it needs pass-alive areas by other rules than the game's");
      refuse_reserved_options(6);
    }
  }

  void read_trunk(NetworkWeights& network) {
    part_ = word();
    const int block_count = count("blocks", max_blocks);
    const int width = channels();
    // A block has at least two 3×3 layers of about this width, so most networks that are too large
    // are refused here. Each layer repeats what the other numbers say of its channels.
    const std::int64_t narrowest = std::min(width, channels());
    if (block_count * narrowest * narrowest * 2 * 9 > max_weights)
      too_large("weights", max_weights);
    for (int i = 0; i < 3; ++i) number<int>();
    if (version_ >= since::options_and_pass_layer) {
      refuse_option("its trunk ends in an RMS norm");
      refuse_reserved_options(5);
    }
    network.planes = convolution(kernels::max_input_filter_side, katago_plane_count, width);
    network.globals = product(global_feature_count, width);
    network.blocks = blocks(block_count, width, true);
    network.policy.first_norm = norm(width);
  }

  void read_policy_head(NetworkWeights& network) {
    part_ = word();
    if (version_ >= since::head_options) {
      channels();
      refuse_reserved_options(3);
    }
    Block& head = network.policy;
    head.first = convolution(1, network.planes.outputs);
    head.pooling = pooling(head.first);
    head.last_norm = norm(head.first.outputs);
    head.last = convolution(1, head.first.outputs);

    int inputs = head.pooling->to_offsets.inputs;
    if (version_ >= since::options_and_pass_layer) {
      network.pass_hidden = activated(inputs);
      inputs = network.pass_hidden->product.outputs;
    }
    network.pass = product(inputs);
  }

  void read_value_head(NetworkWeights& network) {
    part_ = word();
    if (version_ >= since::head_options) refuse_reserved_options(3);
    network.value = convolution(1, network.planes.outputs);
    network.value_norm = norm(network.value.outputs);
    network.hidden = activated(3 * network.value.outputs);
    network.outcome = biased(network.hidden.product.outputs);
    if (network.outcome.product.outputs != 3) damaged("there are not three outcomes");
    network.scores = biased(network.hidden.product.outputs);
    if (network.scores.product.outputs < 3) damaged("the lead is missing");
    network.ownership = convolution(1, network.value.outputs, 1);
  }

  FileStream stream_;
  int version_ = 0;   // It is 0 until the file is known to be a network.
  std::string part_;  // The name of what is being read.
  bool has_floats_ = false;
  std::int64_t weights_ = 0;
};

}  // namespace

Result<NetworkWeights> read_weights(io::Input input) {
  try {
    return WeightsReader(std::move(input)).read();
  } catch (const BadResult& refusal) {
    return Error{refusal.what(), refusal.kind()};
  }
}

}  // namespace hoshi::detail::network
