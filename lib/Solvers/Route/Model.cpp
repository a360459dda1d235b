#include "tessera/Solvers/Route/Model.h"

namespace tessera::routing {

char RoutingError::ID = 0;

void RoutingError::log(llvm::raw_ostream &os) const {
  os << text;
  for (const Note &note : notes)
    os << "\nflow " << note.flow << ": " << note.text;
}

llvm::raw_ostream &operator<<(llvm::raw_ostream &os, const Endpoint &end) {
  return os << end.port << " of tile " << end.tile;
}

} // namespace tessera::routing
