#include "Nets.h"

#include "Rules.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace tessera::routing {
namespace {

using llvm::formatv;

/// In place of a packet id.
constexpr int kCircuit = -1;

llvm::Error refuse(int flow, std::string text, std::vector<RoutingError::Note> notes = {}) {
  return llvm::make_error<RoutingError>(flow, std::move(text), std::move(notes));
}

const char *roleOf(PortSide side) { return side == PortSide::Slave ? "source" : "destination"; }

class NetlistBuilder {
public:
  NetlistBuilder(const Device &device, llvm::ArrayRef<Flow> flows, ArraySettings &settings)
      : device(device), flows(flows), settings(settings) {}

  llvm::Error add(int flow);
  Netlist finish();

private:
  /// The first flow to use a port, and the first source that it had.
  struct Claim {
    int flow = 0;
    PortId source = kNoPort;
  };
  /// Everything that one source sends with one id.
  struct Sending {
    Endpoint source;
    llvm::SmallVector<PortId, 2> sinks;
    int flow = 0;
    bool priority = false;
    std::optional<int> idMask = std::nullopt;
  };

  llvm::Expected<PortId> resolve(int flow, PortSide side, const Endpoint &end);
  llvm::Expected<Port> throughMux(int flow, PortSide side, const Endpoint &end);
  llvm::Error claim(int flow, PortSide side, const Endpoint &end, PortId port, PortId source);
  llvm::Error recordHeader(int flow, const Endpoint &end, PortId sink);

  const Device &device;
  llvm::ArrayRef<Flow> flows;
  ArraySettings &settings;
  std::array<llvm::DenseMap<PortId, Claim>, 2> claims;
  llvm::DenseMap<PortId, int> headerChoosers;
  std::map<std::pair<PortId, int>, Sending> streams;
};

llvm::Expected<Port> NetlistBuilder::throughMux(int flow, PortSide side, const Endpoint &end) {
  TileKind kind = device.kindOf(end.tile);
  if (device.archSpec().shimMux.empty())
    return refuse(flow, formatv("{0} lies beyond the shim mux, whose ports are unconfirmed on {1}; "
                                "name a South port of the shim's switch instead",
                                end, device.name));
  const ShimMuxPath *path = device.shimMuxPath(side, end.port);
  if (!path || (kind == TileKind::ShimPl && end.port.bundle != Bundle::PLIO))
    return refuse(flow, formatv("{0} {1} has no {2} port {3}", nameOf(kind), end.tile, roleOf(side),
                                end.port));
  if (kind == TileKind::ShimNoc) {
    Port inner{Bundle::North, path->southChannel};
    Connection wanted =
        side == PortSide::Slave ? Connection{end.port, inner} : Connection{inner, end.port};
    std::vector<Connection> &mux = settings[end.tile].mux;
    auto rival = llvm::find_if(
        mux, [&](const Connection &c) { return c.from == wanted.from || c.to == wanted.to; });
    if (rival == mux.end())
      mux.push_back(wanted);
    else if (*rival != wanted)
      return refuse(flow, formatv("{0} needs port {1} of the shim mux, which already joins {2} to "
                                  "{3}; choose another channel",
                                  end, inner, rival->from, rival->to));
  }
  return Port{Bundle::South, path->southChannel};
}

llvm::Expected<PortId> NetlistBuilder::resolve(int flow, PortSide side, const Endpoint &end) {
  if (!device.contains(end.tile))
    return refuse(flow, formatv("tile {0} lies outside {1}", end.tile, device.name));
  TileKind kind = device.kindOf(end.tile);
  Bundle bundle = end.port.bundle;
  if (isShim(kind) && (bundle == Bundle::DMA || bundle == Bundle::NOC || bundle == Bundle::PLIO)) {
    llvm::Expected<Port> inner = throughMux(flow, side, end);
    if (!inner)
      return inner.takeError();
    return findPort(device, side, end.tile, *inner);
  }
  int count = device.portCount(end.tile, side, bundle);
  PortId port = findPort(device, side, end.tile, end.port);
  if (port == kNoPort || end.port.channel >= count)
    return refuse(flow, formatv("{0} {1} has no {2} port {3}; it has {4} of that bundle",
                                nameOf(kind), end.tile, roleOf(side), end.port, count));
  return port;
}

llvm::Error NetlistBuilder::claim(int flow, PortSide side, const Endpoint &end, PortId port,
                                  PortId source) {
  const Claim &first =
      claims[static_cast<int>(side)].try_emplace(port, Claim{flow, source}).first->second;
  bool isPacket = flows[flow].packetId.has_value();
  if (isPacket != flows[first.flow].packetId.has_value())
    return refuse(flow,
                  formatv("{0} is the {1} of both a circuit and a packet flow; move one to another "
                          "channel, or make both packet flows",
                          end, roleOf(side)),
                  {{first.flow, "uses it too"}});
  if (!isPacket && first.source != source)
    return refuse(flow,
                  formatv("{0} is the destination of two circuits; move one to another channel, or "
                          "use packet flows, which can merge",
                          end),
                  {{first.flow, "ends there too"}});
  return llvm::Error::success();
}

llvm::Error NetlistBuilder::recordHeader(int flow, const Endpoint &end, PortId sink) {
  if (!flows[flow].keepHeader)
    return llvm::Error::success();
  int first = headerChoosers.try_emplace(sink, flow).first->second;
  if (flows[first].keepHeader == flows[flow].keepHeader)
    return llvm::Error::success();
  return refuse(flow,
                formatv("{0} cannot both keep and drop packet headers; give the flows that end "
                        "there the same keep_pkt_header",
                        end),
                {{first, "asks for the opposite"}});
}

llvm::Error NetlistBuilder::add(int flow) {
  const Flow &request = flows[flow];
  int id = request.packetId.value_or(kCircuit);
  if (request.packetId && (id < 0 || id >= kPacketIdCount))
    return refuse(flow, formatv("packet id {0} is outside 0 to {1}", id, kPacketIdCount - 1));
  for (const Endpoint &from : request.sources) {
    llvm::Expected<PortId> source = resolve(flow, PortSide::Slave, from);
    if (!source)
      return source.takeError();
    if (llvm::Error error = claim(flow, PortSide::Slave, from, *source, *source))
      return error;
    for (const Endpoint &to : request.destinations) {
      llvm::Expected<PortId> sink = resolve(flow, PortSide::Master, to);
      if (!sink)
        return sink.takeError();
      if (llvm::Error error = claim(flow, PortSide::Master, to, *sink, *source))
        return error;
      if (llvm::Error error = recordHeader(flow, to, *sink))
        return error;
      Sending &stream = streams.try_emplace({*source, id}, Sending{from, {}, flow}).first->second;
      stream.priority |= request.priority;
      stream.idMask = stream.idMask ? stream.idMask : request.idMask;
      auto place = llvm::lower_bound(stream.sinks, *sink);
      if (place == stream.sinks.end() || *place != *sink)
        stream.sinks.insert(place, *sink);
    }
  }
  return llvm::Error::success();
}

Netlist NetlistBuilder::finish() {
  Netlist netlist;
  std::map<std::tuple<bool, int, int, PortId, llvm::SmallVector<PortId, 2>>, size_t> merged;
  for (const auto &[key, stream] : streams) {
    auto [source, id] = key;
    std::vector<Net> &nets = stream.priority ? netlist.priority : netlist.ordinary;
    size_t index = nets.size();
    const int mask = stream.idMask.value_or(kPacketIdCount - 1);
    const PortId sender = stream.idMask ? source : kNoPort;
    if (id != kCircuit)
      index = merged.try_emplace({stream.priority, id & mask, mask, sender, stream.sinks}, index)
                  .first->second;
    if (index == nets.size())
      nets.push_back({{}, stream.sinks, 0, stream.flow});
    Net &net = nets[index];
    if (!llvm::is_contained(net.sources, source))
      net.sources.push_back(source);
    if (id != kCircuit) {
      net.ids |= IdSet{1} << id;
      net.streams.emplace_back(stream.source, id);
    }
  }
  for (auto [sink, flow] : headerChoosers)
    netlist.keepHeader[sink] = *flows[flow].keepHeader;
  return netlist;
}

} // namespace

bool Net::isChainedTo(const Net &other) const {
  auto feeds = [](const Net &first, const Net &second) {
    return llvm::any_of(first.sinks, [&](PortId sink) {
      return llvm::any_of(second.sources, [&](PortId s) { return tileOf(s) == tileOf(sink); });
    });
  };
  return feeds(*this, other) || feeds(other, *this);
}

void Netlist::reserveEnds(Fabric &fabric) const {
  for (const Net &net : llvm::concat<const Net>(priority, ordinary)) {
    for (PortId source : net.sources)
      if (fabric.departure(source) != kNoPort)
        fabric.close(fabric.departure(source));
    for (PortId sink : net.sinks)
      fabric.close(sink);
  }
}

llvm::Expected<Netlist> buildNetlist(const Device &device, llvm::ArrayRef<Flow> flows,
                                     ArraySettings &settings) {
  NetlistBuilder builder(device, flows, settings);
  for (size_t flow = 0; flow < flows.size(); ++flow)
    if (llvm::Error error = builder.add(flow))
      return error;
  return builder.finish();
}

llvm::Error checkEndsAreFree(const Fabric &fabric, const Net &net) {
  auto taken = [&](PortSide side, PortId port, llvm::StringRef how) {
    return refuse(net.flow, formatv("switch port {0} is the {1} of this flow, but {2}",
                                    fabric.nameOf(side, port), roleOf(side), how));
  };
  for (PortId source : net.sources) {
    llvm::ArrayRef<PacketRule> rules = fabric.rulesOf(source);
    bool isCircuit = fabric.at(tileOf(source)).circuitSlaves & only(indexOf(source));
    if (net.isPacket() ? isCircuit : !rules.empty())
      return taken(PortSide::Slave, source,
                   isCircuit ? "it already feeds a circuit; choose another channel"
                             : "it already has packet rules; choose another channel");
    if (const IdSet diverted = idsMatching(rules) & net.ids)
      return taken(PortSide::Slave, source,
                   formatv("an existing rule or a priority route sends id {0} elsewhere; choose "
                           "another id or channel",
                           llvm::countr_zero(diverted))
                       .str());
    if (rules.size() >= kRulesPerSlave)
      return taken(
          PortSide::Slave, source,
          "existing rules and priority routes fill its rule slots; choose another channel");
  }
  for (PortId sink : net.sinks) {
    const Fabric::Switch &here = fabric.at(tileOf(sink));
    if ((here.circuitMasters | (net.isPacket() ? 0 : here.packetMasters)) & only(indexOf(sink)))
      return taken(PortSide::Master, sink,
                   "an existing connection already drives it; choose another channel");
  }
  return llvm::Error::success();
}

} // namespace tessera::routing
