// The release of XRT whose interface the library has.
#pragma once

namespace xrt::version {

/// The major number times 65536, plus the minor one.
unsigned code();
unsigned major();
unsigned minor();
unsigned patch();
unsigned build();
unsigned feature();

} // namespace xrt::version
