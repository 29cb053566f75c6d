"""Each module here is the subcommand of its name, and needs no other registration.

It defines ``SUMMARY``, ``add_arguments(parser)`` and ``run(options)``. All are imported at every
start, so whatever is slow to import, or may not be installed, is imported inside ``run``.
"""
