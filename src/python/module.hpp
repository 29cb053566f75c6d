// The module nimsweep_engine.bindings. It only converts: keywords, labels and documentation are the
// work of the package nimsweep, its one caller.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

namespace nimsweep::python {

namespace nb = nanobind;

void bind_match(nb::module_& module);
void bind_engines(nb::module_& module);

}  // namespace nimsweep::python
