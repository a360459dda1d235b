// Precompiled for the unit tests.
#include "PlainHeaders.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
