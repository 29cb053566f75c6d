# What all of our code is compiled with.
add_library(nimsweep_flags INTERFACE)
target_include_directories(nimsweep_flags INTERFACE ${PROJECT_SOURCE_DIR}/include
                                                    ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(nimsweep_flags INTERFACE NIMSWEEP_VERSION="${PROJECT_VERSION}")
target_compile_options(
  nimsweep_flags
  INTERFACE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
            $<$<BOOL:${NIMSWEEP_WERROR}>:-Werror>
            # Fused multiply-adds would make exact results depend on the processor.
            -ffp-contract=off
            -fno-trapping-math -fno-semantic-interposition)
target_link_libraries(nimsweep_flags INTERFACE fmt::fmt)
if(NIMSWEEP_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(nimsweep_flags INTERFACE ${sanitizers} -D_GLIBCXX_ASSERTIONS)
  target_link_options(nimsweep_flags INTERFACE ${sanitizers})
endif()

# nimsweep_layer(NAME SOURCE...): the folder src/NAME, as the static library nimsweep_NAME.
function(nimsweep_layer name)
  add_library(nimsweep_${name} STATIC ${ARGN})
  set_target_properties(nimsweep_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_link_libraries(nimsweep_${name} PUBLIC nimsweep_flags)
endfunction()
