"""Where one shopper's consultation stands. It lives in a slot, so it is small and bounded."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from bot.catalog.catalogue import Catalogue
from bot.catalog.model import CATEGORY, NAME, PRICE, Role
from bot.catalog.wish import Wish
from bot.consult.priorities import firmest_first, names_goods, within_reach
from bot.consult.revising import revised
from bot.consult.steps import Page, Question

_MOST_STEPS_BACK = 10
_MOST_REJECTED = 240
_MOST_REPEATS = 10
_MOST_NEEDS = 4
_MOST_SKIPPED = 48

Order = tuple[str, bool]
# What `back` restores, beside the wishes and repeats.
_UNDOABLE = (
    "needs",
    "skipped",
    "order",
    "similar_to",
    "streak",
    "effort",
    "browsing",
    "refusals",
    "pardoned",
)


@dataclass(frozen=True)
class Consultation:
    wishes: tuple[Wish, ...] = ()
    needs: tuple[str, ...] = ()
    skipped: tuple[str, ...] = ()
    # Each tap on the attributes that were asked more than once. Their wishes are what these add up to.
    repeats: tuple[Wish, ...] = ()
    # An attribute's key, and whether the highest comes first.
    order: Order | None = None
    similar_to: str | None = None
    # Questions answered or skipped since the last page.
    streak: int = 0
    # Questions answered or skipped, and pages turned down, in the search for these goods.
    effort: int = 0
    # A page is open, so a further wish changes the page and starts no round of questions.
    browsing: bool = False
    # The open question: its attribute and the wishes of its options.
    asked: str | None = None
    options: tuple[Wish, ...] = ()
    # The ids on the last page.
    shown: tuple[str, ...] = ()
    # The last ids turned down, out of `refusals` in all, of which the first `pardoned` no longer count.
    # Earlier steps hold only the two counts, which keeps them small.
    refused: tuple[str, ...] = ()
    refusals: int = 0
    pardoned: int = 0
    past: tuple[dict[str, Any], ...] = ()

    @property
    def category(self) -> str | None:
        """The one category that the shopper has named."""
        wish = self.wish_on(CATEGORY.key)
        return str(wish.any_of[0]) if wish and len(wish.any_of) == 1 else None

    @property
    def rejected(self) -> tuple[str, ...]:
        """The products that "none of these" has ruled out, the latest last."""
        return self.refused[max(0, len(self.refused) - self.refusals + self.pardoned) :]

    def wish_on(self, key: str) -> Wish | None:
        return next((wish for wish in reversed(self.wishes) if wish.attribute == key), None)

    def taps_behind(self, wish: Wish) -> list[Wish]:
        return [tap for tap in self.repeats if tap.attribute == wish.attribute] or [wish]

    def told(
        self,
        catalogue: Catalogue,
        wishes: Iterable[Wish] = (),
        needs: Iterable[str] = (),
        skipped: Iterable[str] = (),
        forgotten: Iterable[str] = (),
        order: Order | None = None,
        similar_to: str | None = None,
    ) -> "Consultation":
        """One message's news, as one step that `back` undoes. `forgotten` holds keys and need names."""
        state = start = self.valid_for(catalogue)
        for name in forgotten:
            state = state._without(name)
        state = state._hearing(catalogue, [wish for wish in wishes if wish.attribute in catalogue.attributes])
        state = replace(
            state,
            needs=_latest((*state.needs, *needs), _MOST_NEEDS),
            skipped=_latest((*state.skipped, *skipped), _MOST_SKIPPED),
            order=order or (None if similar_to else state.order),
            similar_to=similar_to or (None if order else state.similar_to),
            # The cheapest is the cheapest, even if it was turned down before.
            pardoned=state.refusals if order else state.pardoned,
        ).valid_for(catalogue)
        if state == start:
            return start
        if self.asked not in (None, CATEGORY.key):
            state = replace(state, streak=state.streak + 1, effort=state.effort + 1)
        return replace(state, asked=None, options=(), past=self._past_and_present())

    def rejecting_shown(self) -> "Consultation":
        fresh = [product_id for product_id in self.shown if product_id not in self.rejected]
        if not fresh:
            return self
        return replace(
            self,
            refused=(*self.refused, *fresh)[-_MOST_REJECTED:],
            refusals=self.refusals + len(fresh),
            browsing=False,
            streak=0,
            effort=self.effort + 1,
            asked=None,
            options=(),
            past=self._past_and_present(),
        )

    def back(self) -> "Consultation":
        if not self.past:
            return self
        earlier = Consultation.from_json(self.past[-1])
        standing = max(0, len(self.refused) - self.refusals + earlier.refusals)
        return replace(earlier, shown=self.shown, refused=self.refused[:standing], past=self.past[:-1])

    def after(self, move: Question | Page) -> "Consultation":
        """Once the clerk has made this move."""
        if isinstance(move, Question):
            options = tuple(answer.wish for answer in move.options)
            return replace(self, asked=move.attribute.key, options=options, browsing=False)
        # A page in place of an open question is "show me now", from which `back` returns to that question.
        past = self._past_and_present() if self.asked else self.past
        shown = tuple(match.product.id for match in move.matches)
        return replace(self, shown=shown, browsing=True, asked=None, options=(), past=past)

    def valid_for(self, catalogue: Catalogue) -> "Consultation":
        """Without what rests on an attribute, category or product that an import has taken away."""
        wishes = tuple(
            wish
            for wish in self.wishes
            if wish.attribute in catalogue.attributes
            and (wish.attribute != CATEGORY.key or catalogue.matches(wish).any())
        )
        order = self.order if self.order and self.order[0] in catalogue.attributes else None
        similar_to = self.similar_to if self.similar_to in catalogue.position_of else None
        if (len(wishes), order, similar_to) == (len(self.wishes), self.order, self.similar_to):
            return self
        return replace(self, wishes=wishes, order=order, similar_to=similar_to)

    def to_json(self) -> dict[str, Any]:
        options = [wish.to_json() for wish in self.options]
        rest = {name: getattr(self, name) for name in ("asked", "shown", "refused", "past")}
        return {**self._undoable(), **_compact({"options": options, **rest})}

    @classmethod
    def from_json(cls, data: Mapping[str, Any] | None) -> "Consultation":
        parts: dict[str, Any] = {
            name: tuple(value) if isinstance(value, list) else value
            for name, value in (data or {}).items()
            if name in cls.__dataclass_fields__
        }
        for name in ("wishes", "repeats", "options"):
            parts[name] = tuple(Wish.from_json(wish, "firm" in wish) for wish in parts.get(name, ()))
        return cls(**parts)

    def _undoable(self) -> dict[str, Any]:
        wishes = [wish.to_json() | _compact({"firm": wish.firm}) for wish in self.wishes]
        rest = {name: getattr(self, name) for name in _UNDOABLE}
        return _compact({"wishes": wishes, "repeats": [tap.to_json() for tap in self.repeats], **rest})

    def _past_and_present(self) -> tuple[dict[str, Any], ...]:
        return (*self.past, self._undoable())[-_MOST_STEPS_BACK:]

    def _without(self, name: str) -> "Consultation":
        if name in self.needs:
            return replace(self, needs=tuple(need for need in self.needs if need != name))
        wishes = tuple(wish for wish in self.wishes if wish.attribute != name)
        if name == CATEGORY.key:
            return replace(self._afresh(), wishes=wishes)
        order = None if self.order and self.order[0] == name else self.order
        # Asking at once for what they have just dropped would not be listening.
        return replace(self, wishes=wishes, order=order, skipped=(*self.skipped, name))

    def _hearing(self, catalogue: Catalogue, new: list[Wish]) -> "Consultation":
        """If the new wishes name other goods, an old one stays only where it can still be met."""
        goods = [wish for wish in new if wish.any_of and names_goods(catalogue, wish)]

        def clashes(old: Wish | None) -> bool:
            return bool(old and goods and not catalogue.matching([old, *goods]).any())

        other_goods = any(clashes(old) for old in self.wishes if names_goods(catalogue, old))
        # If the question was on the category, the earlier tap was a slip and the other answers hold.
        mends_a_slip = self.asked == CATEGORY.key and not any(wish.firm for wish in goods)
        state = self
        if clashes(self.wish_on(CATEGORY.key)) and not mends_a_slip:
            typed = tuple(old for old in self.wishes if old.firm and old.attribute != PRICE.key)
            state = replace(self._afresh(), wishes=typed)
        if any(wish.attribute == NAME.key for wish in goods):
            # "What about an iPhone?" after "a Samsung" is a change of brand.
            brands = [old for old in state.wishes if catalogue.attributes[old.attribute].role is Role.BRAND]
            state = replace(
                state, wishes=tuple(old for old in state.wishes if not (old in brands and clashes(old)))
            )
        for wish in sorted(new, key=lambda wish: wish.attribute != CATEGORY.key):
            state = state._with(catalogue, wish)
        if not other_goods:
            return state
        keys = {wish.attribute for wish in new}
        said = firmest_first(catalogue, [wish for wish in state.wishes if wish.attribute in keys])
        carried = firmest_first(catalogue, [wish for wish in state.wishes if wish.attribute not in keys])
        unmet = within_reach(catalogue, said + carried)[1]
        return replace(state, wishes=tuple(wish for wish in state.wishes if wish in said or wish not in unmet))

    def _with(self, catalogue: Catalogue, wish: Wish) -> "Consultation":
        key = wish.attribute
        answers_question = key == self.asked and not wish.firm
        earlier, wishes = self.wish_on(key), revised(catalogue, self.wishes, wish, answers_question)
        repeats = [tap for tap in self.repeats if tap.attribute != key]
        if answers_question and earlier and sum(old.attribute == key for old in wishes) == 1:
            repeats += [*self.taps_behind(earlier), wish]
        return replace(
            self,
            wishes=tuple(wishes),
            repeats=tuple(repeats[-_MOST_REPEATS:]),
            skipped=tuple(other for other in self.skipped if other != key),
            # A product asked for by name is wanted after all.
            pardoned=self.refusals if key == NAME.key else self.pardoned,
        )

    def _afresh(self) -> "Consultation":
        return Consultation(
            refused=self.refused, refusals=self.refusals, pardoned=self.refusals, shown=self.shown
        )


def _latest(names: Iterable[str], most: int) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names))[-most:]


def _compact(parts: Mapping[str, Any]) -> dict[str, Any]:
    return {name: list(value) if isinstance(value, tuple) else value for name, value in parts.items() if value}
