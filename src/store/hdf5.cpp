#include "store/hdf5.hpp"

#include <string>
#include <string_view>

namespace nimsweep::h5 {
namespace {

herr_t keep_first(unsigned depth, const H5E_error2_t* entry, void* message) {
    if (depth == 0 && entry->desc != nullptr) *static_cast<std::string*>(message) = entry->desc;
    return 0;
}

std::string innermost_message() {
    std::string message = "HDF5 gave no reason";
    H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, keep_first, &message);
    // A failed system call comes with a page of details, of which the system's own words matter.
    constexpr std::string_view kMarker = "error message = '";
    const std::size_t marker = message.find(kMarker);
    if (marker == std::string::npos) return message;
    const std::size_t begin = marker + kMarker.size();
    return message.substr(begin, message.find('\'', begin) - begin);
}

}  // namespace

Error::Error() : std::runtime_error(innermost_message()) {}

void start() {
    H5dont_atexit();  // Its clean-up crashes after a file could not be closed, as on a full disk.
    H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
}

Handle make_space(const Shape& shape) {
    return Handle(H5Screate_simple(static_cast<int>(shape.size()), shape.data(), nullptr));
}

Shape shape_of(const Handle& dataset) {
    const Handle space(H5Dget_space(*dataset));
    Shape shape(static_cast<std::size_t>(check(H5Sget_simple_extent_ndims(*space))));
    check(H5Sget_simple_extent_dims(*space, shape.data(), nullptr));
    return shape;
}

}  // namespace nimsweep::h5
