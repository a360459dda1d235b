# What find_package(XRT) gives, for Tessera's simulator.
get_filename_component(_xrt_root "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

set(XRT_INCLUDE_DIRS "${_xrt_root}/include")
set(XRT_LINK_DIRS "${_xrt_root}/lib")
set(XRT_COREUTIL_LIBRARIES XRT::xrt_coreutil)

if(NOT TARGET XRT::xrt_coreutil)
  add_library(XRT::xrt_coreutil SHARED IMPORTED)
  set_target_properties(XRT::xrt_coreutil PROPERTIES
                        IMPORTED_LOCATION "${XRT_LINK_DIRS}/libxrt_coreutil.so"
                        INTERFACE_INCLUDE_DIRECTORIES "${XRT_INCLUDE_DIRS}")
endif()
unset(_xrt_root)
