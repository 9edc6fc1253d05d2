#include "fabricsim/sim/programs/messages/post_office.hpp"

#include <algorithm>
#include <utility>

namespace fabricsim {

PostOffice::PostOffice(FabricModel& fabric, const std::vector<NodeId>& nodes, int flitBytes,
                       std::function<void(int)> onProgress)
    : fabric_(fabric),
      nodes_(nodes),
      flitBytes_(flitBytes),
      packetBytes_(flitBytes_ * fabric.config().packetFlits),
      onProgress_(std::move(onProgress)),
      outboxes_(nodes.size()),
      flitsCarried_(fabric.network().portCount()) {}

PostOffice::MessageId PostOffice::match(Envelope envelope, std::size_t bytes, bool sends) {
  const auto oldest = unmatched_.lower_bound(envelope);
  if (oldest == unmatched_.end() || envelope < oldest->first ||
      messages_[oldest->second].source.has_value() == sends) {
    const MessageId id = messages_.acquire();
    messages_[id] = {envelope, bytes};
    unmatched_.emplace(envelope, id);
    return id;
  }
  const MessageId id = oldest->second;
  if (const std::size_t other = messages_[id].bytes; other != bytes) {
    throw InputError("rank {} sends {} bytes with tag {}, but rank {} receives {}; they must agree",
                     envelope.from, sends ? bytes : other, envelope.tag, envelope.to,
                     sends ? other : bytes);
  }
  unmatched_.erase(oldest);
  return id;
}

PostOffice::MessageId PostOffice::postSend(Envelope envelope, ConstRegion source) {
  const MessageId id = match(envelope, source.bytes(), true);
  Message& message = messages_[id];
  message.source = source;
  if (envelope.from == envelope.to) {
    std::vector<std::byte> copy(message.bytes);
    source.read(0, copy);
    store(message, 0, copy);
    message.sentAt = fabric_.now();
    message.packetsArrived = packetsOf(message);
    completeIfWhole(message);
    return id;
  }
  message.number = static_cast<std::uint32_t>(messagesSent_++);
  Outbox& outbox = outboxes_[envelope.from];
  outbox.push_back(id);
  if (outbox.size() == 1) {
    feed(id);
  }
  return id;
}

PostOffice::MessageId PostOffice::postReceive(Envelope envelope, Region target) {
  const MessageId id = match(envelope, target.bytes(), false);
  Message& message = messages_[id];
  message.target = target;
  target.write(0, std::exchange(message.early, {}));
  completeIfWhole(message);
  return id;
}

void PostOffice::release(MessageId id) {
  if (--messages_[id].holders == 0) {
    messages_.release(id);
  }
}

/// An empty message still takes one.
std::uint32_t PostOffice::packetsOf(const Message& message) const {
  return static_cast<std::uint32_t>(
      std::max<std::size_t>(1, (message.bytes + packetBytes_ - 1) / packetBytes_));
}

/// The fabric holds one packet of each node at a time, so a long message takes no memory to wait.
void PostOffice::feed(MessageId id) {
  Message& message = messages_[id];
  const Id<Parcel> slot = parcels_.acquire();
  Parcel& parcel = parcels_[slot];
  parcel.message = id;
  parcel.offset = message.packetsFed * packetBytes_;
  parcel.bytes.resize(std::min(packetBytes_, message.bytes - parcel.offset));
  message.source->read(parcel.offset, parcel.bytes);
  const auto flits = static_cast<int>((parcel.bytes.size() + flitBytes_ - 1) / flitBytes_);
  fabric_.send({nodes_[message.envelope.from], nodes_[message.envelope.to], fabric_.now(),
                std::max(1, flits), slot.value, message.packetsFed++, message.number});
}

void PostOffice::packetLeftNode(const PacketView& packet, Cycle now) {
  Message& message = messages_[parcels_[Id<Parcel>(packet.order.payload)].message];
  Outbox& outbox = outboxes_[message.envelope.from];
  if (message.packetsFed == packetsOf(message)) {
    message.sentAt = now;
    outbox.pop_front();
    onProgress_(message.envelope.from);
  } else {
    const Network& network = fabric_.network();
    const std::size_t width =
        fabric_.config().widthAt(network, network.portOf(packet.order.source));
    const auto atOnce = static_cast<std::ptrdiff_t>(std::min(width, outbox.size()));
    outbox.splice(std::next(outbox.begin(), atOnce), outbox, outbox.begin());
  }
  if (!outbox.empty()) {
    feed(outbox.front());
  }
}

void PostOffice::packetLeftSwitch(const PacketView& packet, Cycle /*now*/) {
  if (packet.exit.valid()) {
    flitsCarried_[packet.exit] += packet.order.flits;
  }
}

void PostOffice::packetDelivered(const PacketView& packet, Cycle /*now*/) {
  const Id<Parcel> slot(packet.order.payload);
  const Parcel& parcel = parcels_[slot];
  Message& message = messages_[parcel.message];
  store(message, parcel.offset, parcel.bytes);
  parcels_.release(slot);
  ++message.packetsArrived;
  completeIfWhole(message);
  if (message.receivedAt != never) {
    onProgress_(message.envelope.to);
  }
}

void PostOffice::packetDropped(const PacketView& packet, Cycle /*now*/) {
  if (!firstLoss_) {
    const Parcel& parcel = parcels_[Id<Parcel>(packet.order.payload)];
    firstLoss_ = {messages_[parcel.message].envelope, packet.at};
  }
}

void PostOffice::store(Message& message, std::size_t offset, std::span<const std::byte> bytes) {
  if (message.target) {
    message.target->write(offset, bytes);
  } else {
    message.early.resize(message.bytes);
    Region(message.early).write(offset, bytes);
  }
}

void PostOffice::completeIfWhole(Message& message) const {
  if (message.target && message.packetsArrived == packetsOf(message)) {
    message.receivedAt = fabric_.now();
  }
}

}  // namespace fabricsim
