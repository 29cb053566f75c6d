"""nimsweep's compiled engines. They have no interface of their own: import ``nimsweep``."""
