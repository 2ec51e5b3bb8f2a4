"""The draft that trainers are trying, loaded beside the live clerk."""

import threading
import time

from bot.clerk import Clerk
from bot.errors import ShopError
from bot.logs import log_failure
from bot.shop import Shop
from bot.teaching.rehearsal import Rehearsal, StandIn


class Trial:
    """Starts at once to train and load the files as they are now."""

    def __init__(self, shop: Shop, fingerprint: str) -> None:
        self.fingerprint = fingerprint
        self.started_at = time.time()
        self.step = "Starting"
        self.error: str | None = None
        self.opened: tuple[StandIn, Clerk] | None = None
        # Each trainer has a conversation of their own.
        self.chats: dict[str, Rehearsal] = {}
        threading.Thread(target=self._prepare, args=(shop,), daemon=True).start()

    @property
    def is_running(self) -> bool:
        return not (self.opened or self.error)

    def _prepare(self, shop: Shop) -> None:
        from bot.teaching.publishing import rehearse

        try:
            self.opened = rehearse(shop, lambda step: setattr(self, "step", step))
        except ShopError as error:
            self.error = str(error)
        except Exception as error:
            log_failure("Loading a draft", error)
            self.error = "The draft could not be loaded. The server's log has the details."
