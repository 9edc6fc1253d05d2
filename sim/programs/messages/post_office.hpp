#pragma once

#include <functional>
#include <list>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "fabricsim/base/pool.hpp"
#include "fabricsim/sim/fabric/fabric_model.hpp"
#include "fabricsim/sim/programs/region.hpp"

namespace fabricsim {

/// Cuts messages into packets that carry their bytes, and puts them together again. A node sends
/// as many messages at a time as its link is flits wide, the oldest first. Ranks index the nodes
/// that take part.
class PostOffice final : public PacketObserver {
 public:
  /// Sends and receives with the same envelope are matched in the order in which they were posted.
  struct Envelope {
    bool operator<(const Envelope& other) const {
      return std::tie(to, from, tag) < std::tie(other.to, other.from, other.tag);
    }

    int from;
    int to;
    int tag;
  };

  struct Message {
    Envelope envelope{};
    std::size_t bytes = 0;
    std::optional<ConstRegion> source;
    std::optional<Region> target;
    /// What arrived before the receive was posted.
    std::vector<std::byte> early;
    std::uint32_t packetsFed = 0;
    std::uint32_t packetsArrived = 0;
    /// When the last packet began to leave its node, and when all were with the receiver.
    Cycle sentAt = never;
    Cycle receivedAt = never;
    int holders = 2;
    /// Its place among all messages sent.
    std::uint32_t number = 0;
  };
  using MessageId = Id<Message>;

  struct Loss {
    Envelope envelope;
    SwitchId at;
  };

  /// `onProgress` hears of each rank one of whose messages the fabric has just sent or delivered.
  PostOffice(FabricModel& fabric, const std::vector<NodeId>& nodes, int flitBytes,
             std::function<void(int rank)> onProgress);

  /// Both throw an InputError if the two sides differ in length.
  MessageId postSend(Envelope envelope, ConstRegion source);
  MessageId postReceive(Envelope envelope, Region target);
  /// Each side does this once.
  void release(MessageId id);

  const Message& operator[](MessageId id) const { return messages_[id]; }
  /// Those between different nodes.
  std::uint64_t messagesSent() const { return messagesSent_; }
  const std::optional<Loss>& firstLoss() const { return firstLoss_; }
  /// By the switch's port that they left by.
  const IdVector<PortId, std::uint64_t>& flitsCarried() const { return flitsCarried_; }

 private:
  struct Parcel {
    MessageId message;
    std::size_t offset = 0;
    std::vector<std::byte> bytes;
  };
  /// The first has a packet with the fabric.
  using Outbox = std::list<MessageId>;

  void packetLeftNode(const PacketView& packet, Cycle now) override;
  void packetLeftSwitch(const PacketView& packet, Cycle now) override;
  void packetDelivered(const PacketView& packet, Cycle now) override;
  void packetDropped(const PacketView& packet, Cycle now) override;

  MessageId match(Envelope envelope, std::size_t bytes, bool sends);
  std::uint32_t packetsOf(const Message& message) const;
  void feed(MessageId id);
  static void store(Message& message, std::size_t offset, std::span<const std::byte> bytes);
  void completeIfWhole(Message& message) const;

  FabricModel& fabric_;
  const std::vector<NodeId>& nodes_;
  std::size_t flitBytes_;
  std::size_t packetBytes_;
  std::function<void(int)> onProgress_;

  Pool<Message> messages_;
  Pool<Parcel> parcels_;
  /// The messages that only one side has posted.
  std::multimap<Envelope, MessageId> unmatched_;
  std::vector<Outbox> outboxes_;
  std::uint64_t messagesSent_ = 0;
  std::optional<Loss> firstLoss_;
  IdVector<PortId, std::uint64_t> flitsCarried_;
};

}  // namespace fabricsim
