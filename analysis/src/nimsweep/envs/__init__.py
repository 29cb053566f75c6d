"""Environments for reinforcement learning, for any match. They need ``nimsweep[rl]``."""

from nimsweep._errors import MissingPackageError

try:
    import gymnasium
    import pettingzoo  # noqa: F401
except ModuleNotFoundError as error:
    raise MissingPackageError(
        f"the environments need {error.name}: install nimsweep with the extra [rl]"
    ) from error

from nimsweep.envs._opponent import OpponentEnv
from nimsweep.envs._two_player import TwoPlayerEnv

__all__ = ["OpponentEnv", "TwoPlayerEnv"]

gymnasium.register("nimsweep/Opponent-v0", entry_point="nimsweep.envs:OpponentEnv")
