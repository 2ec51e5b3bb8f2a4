"""Made-up customers, whose tastes are planted so that the segment map and the rules have something to show."""

from dataclasses import dataclass
from random import Random

from bot.demo.goods import Good
from bot.shoppers.identity import customer

PREFIX = customer("demo-customer-")

_CUSTOMERS = 400
# The ages at which each kind of device is the favourite.
_AGES = {"phone": range(18, 35), "laptop": range(30, 55), "tv": range(50, 80)}
# By tier.
_INCOMES = ("Low", "Average", "High")
# How many times likelier a customer is to buy a device of their tier, of their favourite kind, of their brand.
_SAME_TIER, _SAME_SHAPE, _SAME_BRAND = 12, 5, 3


@dataclass(frozen=True)
class Customer:
    shopper_id: str
    age: int
    # They favour devices like this one.
    ideal: Good

    @property
    def profile(self) -> dict[str, object]:
        return {"age": self.age, "income": _INCOMES[self.ideal.tier]}

    def liking(self, device: Good) -> int:
        return (
            _SAME_TIER ** (device.tier == self.ideal.tier)
            * _SAME_SHAPE ** (device.shape == self.ideal.shape)
            * _SAME_BRAND ** (device.brand == self.ideal.brand)
        )


def customers(devices: list[Good], random: Random) -> list[Customer]:
    return [
        Customer(f"{PREFIX}{number}", random.choice(_AGES[ideal.shape]), ideal)
        for number, ideal in enumerate(random.choices(devices, k=_CUSTOMERS), 1)
    ]
