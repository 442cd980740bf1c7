// The map between screen and physical coordinates under a variable rasterization rate. It can be checked but not run.
#pragma once

#include "vector.h"

namespace metal {

struct __SMELT_SINCE(20200, 20200) rasterization_rate_map_data;

struct __SMELT_SINCE(20200, 20200) rasterization_rate_map_decoder {
    explicit rasterization_rate_map_decoder(const constant rasterization_rate_map_data &);
    float2 map_physical_to_screen_coordinates(float2, uint layer = 0) const;
    uint2 map_physical_to_screen_coordinates(uint2, uint layer = 0) const;
    float2 map_screen_to_physical_coordinates(float2, uint layer = 0) const;
    uint2 map_screen_to_physical_coordinates(uint2, uint layer = 0) const;
};

} // namespace metal
