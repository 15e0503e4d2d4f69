#include "common/codes/ldpc/decoder.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include <bit>

#include "common/bits/aligned.h"
#include "common/bits/bit_ops.h"
#include "common/bits/scan.h"
#include "common/bits/transpose.h"
#include "common/codes/ldpc/nodes.h"
#include "common/codes/ldpc/sweep.h"

namespace noisewire::ldpc {
namespace {

/// A bit for each slot.
using Slots = std::uint64_t;

/// Frames that are decoded side by side.
struct Group {
  /// Gives a frame the lowest free slot.
  void admit(std::size_t frame) {
    const std::size_t slot = std::countr_one(running);
    running |= Slots{1} << slot;
    fresh |= Slots{1} << slot;
    frames[slot] = frame;
    iterations[slot] = 0;
  }

  Buffer<std::int8_t> beliefs, messages;
  Slots running = 0, fresh = 0;
  std::array<std::uint32_t, Graph::kWideLanes> frames{}, iterations{};
};

/// Runs iterations on groups, and gathers their answers, which come in any order.
class Iterations {
 public:
  Iterations(const Graph& graph, const DecoderSettings& settings)
      : graph_(graph),
        settings_(settings),
        info_places_(graph.layout.info_places()),
        answer_bytes_(bytes_for(info_places_.size())),
        signs_(take_aligned(sign_buffer_, graph.nodes + kColumnStep)) {}

  const Arithmetic& arithmetic() const { return arithmetic_; }
  std::int8_t* beliefs(Group& group) const { return take_aligned(group.beliefs, graph_.belief_bytes()); }

  void prepare(std::size_t frames, double unit) {
    answers_ = answer_buffer_.take(frames * answer_bytes_);
    if (unit != arithmetic_.unit) arithmetic_ = Arithmetic(unit);
  }

  void load(const Group& group, Slots slots, Llrs received, std::int8_t* nodes) const {
    load_frames(graph_, arithmetic_, received.values.data(), group.frames.data(), slots, nodes);
  }

  /// One iteration of each running frame. Returns those that stop.
  Slots iterate(Group& group, Decoded& out) {
    const Slots fresh = std::exchange(group.fresh, 0);
    sweep(
        graph_, settings_.rule, arithmetic_,
        {beliefs(group), take_aligned(group.messages, graph_.message_bytes()),
         take_aligned(scratch_, 3 * graph_.heaviest_check * graph_.lanes), graph_.layout.is_lifted() ? -fresh : fresh});
    const Slots unsolved = find_unsolved(group);
    Slots spent = 0;
    for_each_one(group.running,
                 [&](std::size_t slot) { spent |= Slots{++group.iterations[slot] == settings_.iterations} << slot; });
    for_each_one(spent & unsolved, [&](std::size_t slot) { out.flags.flip(group.frames[slot]); });
    const Slots stopped = group.running & (spent | ~unsolved);
    for_each_one(stopped, [&](std::size_t slot) { out.iterations += group.iterations[slot]; });
    group.running &= ~stopped;
    return stopped;
  }

  /// Notes the information bits of these slots, as the last iteration left them.
  void note_answers(const Group& group, Slots slots) {
    if (slots == 0) return;
    const auto* rows = reinterpret_cast<const std::uint8_t*>(signs_);
    if (!graph_.layout.is_lifted()) {
      if (info_places_.back() >= info_places_.size())
        std::ranges::transform(info_places_, signs_, [&](std::uint32_t place) { return signs_[place]; });
      const std::span<std::uint8_t> transposed = rows_.take(std::bit_width(slots) * answer_bytes_);
      columns_to_rows(signs_, answer_bytes_, transposed);
      rows = transposed.data();
    }
    for_each_one(slots, [&](std::size_t slot) {
      std::copy_n(rows + slot * answer_bytes_, answer_bytes_, &answers_[group.frames[slot] * answer_bytes_]);
    });
  }

  void write_answers(Bits info) const {
    const std::size_t k = info_places_.size();
    for (std::size_t frame = 0; frame < answers_.size() / answer_bytes_; ++frame)
      copy_bits({&answers_[frame * answer_bytes_], k}, 0, k, info, frame * k);
  }

 private:
  /// The slots with a bit that is undecided, or a check that fails.
  Slots find_unsolved(Group& group) {
    std::uint64_t lanes = read_signs(graph_, beliefs(group), signs_);
    const PackedLists& checks = graph_.checks;
    if (graph_.layout.is_lifted()) {
      for (std::size_t check = 0; check < checks.size() && lanes == 0; ++check)
        lanes = parities<kLift>(checks[check], signs_);
      return lanes != 0 ? 1 : 0;
    }
    for (std::size_t check = 0; check < checks.size() && (group.running & ~lanes) != 0; ++check)
      lanes |= parities<1>(checks[check], signs_);
    return lanes;
  }

  const Graph& graph_;
  DecoderSettings settings_;
  Arithmetic arithmetic_{0};
  Indices info_places_;
  std::size_t answer_bytes_;
  Buffer<std::uint8_t> scratch_, rows_, answer_buffer_;
  std::span<std::uint8_t> answers_;
  Buffer<std::uint64_t> sign_buffer_;
  std::uint64_t* signs_;
};

/// Keeps the lanes full: as frames stop, the next take their slots.
class RefillingDecoder {
 public:
  RefillingDecoder(const Graph& graph, const DecoderSettings& settings) : graph_(graph), iterations_(graph, settings) {}

  void decode(Llrs received, std::size_t frames, Decoded& out) {
    iterations_.prepare(frames, received.unit);
    order_frames(received, frames);
    for (std::size_t next = 0; next < frames || group_.running != 0;) {
      if (const std::size_t end = next + worth_loading(frames - next); next < end) {
        for (; next < end; ++next) group_.admit(order_[next]);
        iterations_.load(group_, group_.fresh, received, iterations_.beliefs(group_));
      }
      iterations_.note_answers(group_, iterations_.iterate(group_, out));
    }
    iterations_.write_answers(out.info);
  }

 private:
  /// A load that is less than half full costs more than the idle lanes that it would fill.
  std::size_t worth_loading(std::size_t waiting) const {
    const std::size_t room = graph_.slots - std::popcount(group_.running);
    if (waiting <= room || graph_.slots < Graph::kWideLanes) return std::min(waiting, room);
    return std::min(room, (room + kFramesPerLoad / 2) / kFramesPerLoad * kFramesPerLoad);
  }

  /// The noisiest frames go first, so that the last ones rarely keep a nearly empty group running.
  void order_frames(Llrs received, std::size_t frames) {
    order_.resize(frames);
    std::iota(order_.begin(), order_.end(), 0);
    if (graph_.slots == 1 || frames <= graph_.slots) return;
    grades_.resize(frames);
    rate_frames(received.values, graph_.layout.shape.n, grades_);
    constexpr std::uint32_t kGrades = 32;
    const auto [worst, best] = std::ranges::minmax(grades_);
    std::array<std::uint32_t, kGrades> starts{};
    for (std::uint32_t& grade : grades_) ++starts[grade = (grade - worst) * kGrades / (best - worst + 1)];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    for (std::size_t frame = 0; frame < frames; ++frame) order_[starts[grades_[frame]]++] = frame;
  }

  const Graph& graph_;
  Iterations iterations_;
  Group group_;
  Indices order_, grades_;
};

/// Picks the width of the nodes for each call.
class FittingDecoder final : public SoftDecoder {
 public:
  FittingDecoder(const Graphs& graphs, const DecoderSettings& settings) : graphs_(graphs), settings_(settings) {}

  bool takes_frames_singly() const override { return graphs_.layout().is_lifted(); }

  void decode(Llrs received, Decoded& out) override {
    const std::size_t frames = received.values.size() / graphs_.layout().shape.n;
    const Graph& graph = graphs_.for_frames(frames);
    by_lanes_.try_emplace(graph.lanes, graph, settings_).first->second.decode(received, frames, out);
  }

 private:
  const Graphs& graphs_;
  DecoderSettings settings_;
  std::map<std::size_t, RefillingDecoder> by_lanes_;
};

/// Gives each frame a slot of its own, and reads its LLRs afresh at each step.
class GroupStepper final : public SteppedDecoder {
 public:
  GroupStepper(const Graph& graph, const DecoderSettings& settings) : graph_(graph), iterations_(graph, settings) {}

  std::size_t preferred_blocks() const override { return graph_.slots; }

  void start(std::size_t blocks) override {
    frames_ = blocks;
    groups_.resize(std::max<std::size_t>(groups_.size(), divide_up(blocks, graph_.slots)));
    for (SteppedGroup& group : groups_) group.running = group.fresh = 0;
    for (std::size_t frame = 0; frame < blocks; ++frame) groups_[frame / graph_.slots].admit(frame);
  }

  bool step(Llrs received, Decoded& out, std::span<std::int16_t> extrinsic) override {
    iterations_.prepare(frames_, received.unit);
    bool running = false;
    for (SteppedGroup& group : groups_) {
      const Slots stepped = group.running;
      if (stepped == 0) continue;
      listen(group, received);
      iterations_.iterate(group, out);
      iterations_.note_answers(group, stepped);
      if (!extrinsic.empty()) write_extrinsic(group, stepped, extrinsic);
      running = running || group.running != 0;
    }
    iterations_.write_answers(out.info);
    return running;
  }

 private:
  struct SteppedGroup : Group {
    Buffer<std::int8_t> channel;  ///< The LLRs that the beliefs rest on.
  };

  void listen(SteppedGroup& group, Llrs received) {
    const std::size_t size = graph_.belief_bytes();
    std::int8_t* const latest = take_aligned(spare_channel_, size);
    iterations_.load(group, group.running, received, latest);
    if (group.fresh != 0) {
      std::copy_n(latest, size, iterations_.beliefs(group));
    } else {
      revise_beliefs({iterations_.beliefs(group), size}, take_aligned(group.channel, size), latest);
    }
    std::swap(group.channel, spare_channel_);
  }

  void write_extrinsic(SteppedGroup& group, Slots slots, std::span<std::int16_t> extrinsic) {
    const Layout& layout = graph_.layout;
    const std::size_t k = layout.shape.k, n = layout.shape.n;
    const std::span<std::int16_t> by_node = by_node_.take(graph_.nodes * graph_.lanes);
    read_extrinsic(graph_, iterations_.arithmetic(), iterations_.beliefs(group),
                   take_aligned(group.channel, graph_.belief_bytes()), by_node.data());
    std::int16_t* const first = &extrinsic[group.frames[0] * n];
    if (layout.is_lifted()) {
      std::copy_n(by_node.data(), k, first);
      std::copy_n(&by_node[layout.parity_block() * kLift], n - k, first + k);
      return;
    }
    std::int16_t* const by_frame = by_frame_.take(by_node.size()).data();
    transpose_values(by_node, n, graph_.lanes, by_frame);
    for_each_one(slots, [&](std::size_t slot) { std::copy_n(by_frame + slot * n, n, first + slot * n); });
  }

  const Graph& graph_;
  Iterations iterations_;
  std::size_t frames_ = 0;
  std::vector<SteppedGroup> groups_;
  Buffer<std::int8_t> spare_channel_;
  Buffer<std::int16_t> by_node_, by_frame_;
};

}  // namespace

std::unique_ptr<SoftDecoder> make_decoder(const Graphs& graphs, const DecoderSettings& settings) {
  return std::make_unique<FittingDecoder>(graphs, settings);
}

std::unique_ptr<SteppedDecoder> make_stepped_decoder(const Graphs& graphs, const DecoderSettings& settings) {
  // No frame takes the slot of one that has stopped, so a group had better be small.
  return std::make_unique<GroupStepper>(graphs.for_frames(Graph::kNarrowLanes), settings);
}

}  // namespace noisewire::ldpc
