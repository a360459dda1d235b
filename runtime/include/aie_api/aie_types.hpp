// Kernels include this for the API's types, which here come with their functions.
#pragma once

#include "aie.hpp"
