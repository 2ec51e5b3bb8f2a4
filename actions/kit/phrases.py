"""Wishes, values and products in words."""

from actions.kit.wording import Wording
from bot.catalog.catalogue import Catalogue
from bot.catalog.display import money, shown
from bot.catalog.model import NAME, Attribute, Kind, Product, Role, Value, Variant
from bot.catalog.wish import Wish
from bot.catalog.words import words_of

# Their values speak for themselves: "Samsung", "up to $800".
_UNLABELLED = (Role.CATEGORY, Role.SUBCATEGORY, Role.PRICE, Role.BRAND)
_MOST_NAMED = 4


def in_sentence(attribute: Attribute) -> str:
    """ "Screen size" becomes "screen size", and "RAM" stays."""
    return " ".join(word.lower() if word[1:].islower() else word for word in attribute.label.split())


def capitalised(text: str) -> str:
    first = text.partition(" ")[0]
    return text[0].upper() + text[1:] if first.islower() else text


def _is_a_date(attribute: Attribute) -> bool:
    return attribute.role is Role.NOVELTY or attribute.key == "vintage"


class Phrases:
    def __init__(self, words: Wording, catalogue: Catalogue) -> None:
        self._words = words
        self._catalogue = catalogue

    def money(self, amount: float) -> str:
        return money(amount, self._catalogue.currency)

    def value(self, attribute: Attribute, value: Value | None) -> str:
        if value is None:
            return self._words("utter_value_unknown")
        if isinstance(value, bool):
            return self._words("utter_value_yes" if value else "utter_value_no")
        return shown(attribute, value, self._catalogue.currency)

    def values(self, product: Product, attribute: Attribute) -> str | None:
        """Across all of a product's variants. None if the shop does not list it."""
        known = [
            value
            for variant in product.variants
            if (value := product.value(attribute.key, variant)) is not None
        ]
        distinct = sorted(set(known)) if attribute.kind is Kind.NUMBER else list(dict.fromkeys(known))
        if attribute.role is Role.PRICE:
            dearest = max(variant.price for variant in product.variants)
            return self.wish_alone(Wish(attribute.key, product.price, dearest, firm=True))
        return (
            self._words.listed([self.value(attribute, value) for value in distinct], "utter_list_or", 12)
            or None
        )

    def fact(self, attribute: Attribute, value: Value | None) -> str:
        if value is True:
            return attribute.label
        return self._words("utter_labelled", label=attribute.label, value=self.value(attribute, value))

    def variant(self, product: Product, variant: Variant) -> str:
        attributes = self._catalogue.attributes
        choices = [
            self.fact(attributes[key], value) if isinstance(value, bool) else self.value(attributes[key], value)
            for key, value in variant.options.items()
            if key in attributes and attributes[key].role is not Role.DISCOUNT
        ]
        return (
            self._words("utter_variant", name=product.name, choices=", ".join(choices))
            if choices
            else product.name
        )

    def order(self, key: str, descending: bool) -> str:
        if _is_a_date(self._catalogue.attributes[key]):
            return self._words("utter_order_newest" if descending else "utter_order_oldest")
        label = in_sentence(self._catalogue.attributes[key])
        if self._catalogue.attributes[key].kind is Kind.FLAG and descending:
            return self._words("utter_order_marked", label=label)
        return self._words("utter_order_highest" if descending else "utter_order_lowest", label=label)

    def wish(self, wish: Wish) -> str:
        """With its attribute's name, where that is needed."""
        attribute = self._catalogue.attributes[wish.attribute]
        if attribute.kind is Kind.FLAG:
            return self.fact(attribute, wish.accepts(True))
        if attribute.role in _UNLABELLED or attribute is NAME:
            return self.wish_alone(wish)
        return self._words("utter_labelled", label=attribute.label, value=self.wish_alone(wish))

    def wish_alone(self, wish: Wish) -> str:
        attribute = self._catalogue.attributes[wish.attribute]
        if attribute.kind is Kind.FLAG:
            return self.value(attribute, wish.accepts(True))
        parts = [self._range(attribute, wish)] if wish.is_range else []
        if wish.any_of:
            parts.append(self._choices(attribute, wish.any_of, wish.firm))
        if wish.none_of:
            parts.append(self._words("utter_wish_not", value=self._choices(attribute, wish.none_of, wish.firm)))
        return ", ".join(parts)

    def _choices(self, attribute: Attribute, choices: tuple[Value, ...], typed: bool) -> str:
        if attribute.kind is Kind.NUMBER:
            return self._words.listed(
                [self.value(attribute, each) for each in sorted(choices)], "utter_list_or"
            )
        names = [self.value(attribute, choice) for choice in choices]
        # A typed "black" stands for "Black" and every "Black / Red", and is said back as the one word.
        shortest = min(names, key=len)
        if typed and all(set(words_of(shortest)) <= set(words_of(name)) for name in names):
            return shortest
        return self._words.listed(names, "utter_list_or", _MOST_NAMED)

    def _range(self, attribute: Attribute, wish: Wish) -> str:
        if wish.max is None:
            response = "utter_wish_since" if _is_a_date(attribute) else "utter_wish_at_least"
            return self._words(response, min=self.value(attribute, wish.min))
        if wish.min == wish.max:
            return self.value(attribute, wish.max)
        # Ranges must not overlap, so "under 400" is held as "up to 399.99".
        just_under = round(wish.max * 100) % 100 == 99 and not wish.firm
        high = self.value(attribute, round(wish.max + 0.01, 2) if just_under else wish.max)
        if wish.min is None:
            return self._words("utter_wish_under" if just_under else "utter_wish_at_most", max=high)
        low = self.value(attribute, wish.min)
        unit = high.partition(" ")[2] if attribute.unit else ""
        return self._words("utter_wish_between", min=low.removesuffix(f" {unit}"), max=high)
