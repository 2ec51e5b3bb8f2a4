"""What goes into reading a message, and what comes out."""

from dataclasses import dataclass

from bot.catalog.model import CATEGORY
from bot.catalog.wish import Wish


@dataclass(frozen=True, slots=True)
class Context:
    """Where the conversation stands. Ids and keys that the catalogue no longer has are ignored."""

    category: str | None = None
    # The attribute of the open question, and the wishes behind its options, in order.
    asked: str | None = None
    options: tuple[Wish, ...] = ()
    # Product ids: those on the last page, the one last talked about, and those in the cart.
    shown: tuple[str, ...] = ()
    focus: str | None = None
    cart: tuple[str, ...] = ()
    # What is in force, oldest first, for "actually make that 1500" and "forget gaming".
    wishes: tuple[Wish, ...] = ()
    needs: tuple[str, ...] = ()
    # The ids of the products just compared.
    compared: tuple[str, ...] = ()

    @property
    def categories(self) -> tuple[str, ...]:
        """ "Shoes" can be several."""
        named = (value for wish in self.wishes if wish.attribute == CATEGORY.key for value in wish.any_of)
        return (self.category,) if self.category else tuple(map(str, named))


@dataclass(frozen=True, slots=True)
class Understanding:
    # All are firm. An attribute has one, unless it is a list of which several items are wanted.
    wishes: tuple[Wish, ...] = ()
    needs: tuple[str, ...] = ()
    # Attribute keys that the shopper does not mind, and keys or needs that they took back.
    skipped: tuple[str, ...] = ()
    forgotten: tuple[str, ...] = ()
    # "The cheapest" is ("price", False): an attribute, and whether its highest value comes first.
    order: tuple[str, bool] | None = None
    # "Cheaper" is ("price", -1): a step away from the products being talked about.
    nudges: tuple[tuple[str, int], ...] = ()
    # Ids of the products referred to, in the order of mention.
    products: tuple[str, ...] = ()
    # Ids among which one reference could not choose: "the Samsung", with two on the page.
    candidates: tuple[str, ...] = ()
    # The wishes only choose among the variants of the product referred to: "the second in green".
    picks_variant: bool = False
    similar: bool = False
    # Keys of the attributes named or asked about, and a kind of fact asked for that the shop does not list.
    attributes: tuple[str, ...] = ()
    missing_attribute: str | None = None
    # "Does it come in red?" asks whether a product meets these. They are not the shopper's wishes.
    checks: tuple[Wish, ...] = ()
    # The dialogue's own words: add, remove, compare, details, explain, cart, stock, show, sell, swap, refuse.
    requests: tuple[str, ...] = ()
    quantity: int | None = None
    # By product id, where several have each their own: "3 of the first and 2 of the second".
    quantities: tuple[tuple[str, int], ...] = ()
    # Each entry holds the readings of one phrase, for the shopper to choose from.
    ambiguous: tuple[tuple[Wish, ...], ...] = ()
    # The code of a currency, other than the shop's, in which a price was given. That price makes no wish.
    foreign_currency: str | None = None
    # Goods or brands that the shop lacks, and other content that was not understood, as typed.
    unsold: tuple[str, ...] = ()
    unread: tuple[str, ...] = ()
    # Those of the unread that are wanted, and are no figure or colour, so that a like word could stand in.
    unmatched: tuple[str, ...] = ()
    # As typed: what is ruled out but not sold anyway, a product pointed at that is not there ("the fifth"),
    # and further goods that must wait their turn ("a TV and a soundbar").
    absent: tuple[str, ...] = ()
    stray: str | None = None
    later: str | None = None

    @property
    def narrows(self) -> bool:
        """It changes which products are wanted, or their order."""
        return bool(self.wishes or self.ambiguous or self.nudges or self.order or self.similar)
