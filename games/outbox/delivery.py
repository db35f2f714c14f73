from enum import Enum, auto


class Delivery(Enum):
    SENT = auto()  # Or perhaps sent, and so not to be sent twice.
    DELAYED = auto()
    REFUSED = auto()  # For good.
