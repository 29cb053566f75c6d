# Found by pattern, so that a new game needs no line here.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
target_sources(nimsweep_model PRIVATE ${sources})
