# Found by pattern, so that a new game needs no line here. Each is compiled by itself, so
# that its private names cannot clash with those of another.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
target_sources(nimsweep_model PRIVATE ${sources})
