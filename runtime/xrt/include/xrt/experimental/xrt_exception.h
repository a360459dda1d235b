#pragma once

#include <exception>

namespace xrt {

class exception : public std::exception {};

} // namespace xrt
