"""What the players see of the events that any entry can have.

Each `sight` gives a subject and what is seen of it, for the manual; then whether those events reach
the players `whole` or `never`.
"""

from events.entry import Captioned, Doubted, Forced, NothingChanged
from events.noticing import SecretBore
from tracker.engine.secrecy.sight import never, sight, whole

sight("Captions", "All", whole, Captioned)
_FOR_THE_GM = (NothingChanged, Forced, Doubted, SecretBore)
sight(
    "Alerts, flags and forced rules", "Nothing: a secret may be their reason", never, *_FOR_THE_GM
)
